/* SDL, loaded when it is first needed. */
#pragma once

#include "base/late.h"

#include <SDL.h>

#define QUARRY_SDL "libSDL2-2.0.so.0"

#define SDL_CreateWindow QUARRY_LATE(QUARRY_SDL, SDL_CreateWindow)
#define SDL_Delay QUARRY_LATE(QUARRY_SDL, SDL_Delay)
#define SDL_DestroyWindow QUARRY_LATE(QUARRY_SDL, SDL_DestroyWindow)
#define SDL_GL_CreateContext QUARRY_LATE(QUARRY_SDL, SDL_GL_CreateContext)
#define SDL_GL_DeleteContext QUARRY_LATE(QUARRY_SDL, SDL_GL_DeleteContext)
#define SDL_GL_GetDrawableSize QUARRY_LATE(QUARRY_SDL, SDL_GL_GetDrawableSize)
#define SDL_GL_SetAttribute QUARRY_LATE(QUARRY_SDL, SDL_GL_SetAttribute)
#define SDL_GL_SetSwapInterval QUARRY_LATE(QUARRY_SDL, SDL_GL_SetSwapInterval)
#define SDL_GL_SwapWindow QUARRY_LATE(QUARRY_SDL, SDL_GL_SwapWindow)
#define SDL_GetCurrentVideoDriver QUARRY_LATE(QUARRY_SDL, SDL_GetCurrentVideoDriver)
#define SDL_GetError QUARRY_LATE(QUARRY_SDL, SDL_GetError)
#define SDL_GetTicks64 QUARRY_LATE(QUARRY_SDL, SDL_GetTicks64)
#define SDL_GetWindowFlags QUARRY_LATE(QUARRY_SDL, SDL_GetWindowFlags)
#define SDL_GetWindowSize QUARRY_LATE(QUARRY_SDL, SDL_GetWindowSize)
#define SDL_Init QUARRY_LATE(QUARRY_SDL, SDL_Init)
#define SDL_PollEvent QUARRY_LATE(QUARRY_SDL, SDL_PollEvent)
#define SDL_Quit QUARRY_LATE(QUARRY_SDL, SDL_Quit)
#define SDL_SetHint QUARRY_LATE(QUARRY_SDL, SDL_SetHint)
