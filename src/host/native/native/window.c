#include "host/native/window.h"

#include "host/native/stages.h"

#include <SDL.h>
#include <string.h>

enum {
    SAMPLES = 4,
    DEPTH_BITS = 24,
    /* Keeps a display with no vertical sync, or a picture that stands still, from using a core. */
    SHORTEST_FRAME_MS = 4,
    STILL_FRAME_MS = 16,
};
#define LONGEST_FRAME_SECONDS 0.5
#define ZOOM_PER_NOTCH 0.15f /* doublings, for the wheel and for + and - */
#define ZOOM_PER_PINCH 4.0f  /* doublings, for fingers that part by the touch surface's size */
#define DRAG_PER_ARROW 0.08f /* window heights */

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    quarry_viewer *viewer;
    quarry_input input;
    bool needs_drawing, is_closed;
} window_state;

static bool fail_without_window(quarry_job *job, const char *cause) {
    return quarry_fail(job, QUARRY_NO_GL,
                       "can't open a window with OpenGL ES 3 (%s); `quarry render` and `quarry "
                       "serve` need no display",
                       cause);
}

static bool start_video(quarry_job *job) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return fail_without_window(job, SDL_GetError());
    /* With no display SDL falls back on windows that nobody can see or close. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)
        return fail_without_window(job, "there is no display");
    return true;
}

static bool open_window(window_state *state, const quarry_window_def *def, quarry_job *job) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, DEPTH_BITS);
    /* Some remote displays have no multisampling. */
    for (int samples = SAMPLES; samples >= 0 && !state->window; samples -= SAMPLES) {
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        state->window = SDL_CreateWindow(
            def->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, def->width, def->height,
            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    state->context = state->window ? SDL_GL_CreateContext(state->window) : NULL;
    if (!state->context)
        return fail_without_window(job, SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    quarry_note(job, "The space bar pauses, and Escape closes the window");
    return true;
}

static void follow_pointer(window_state *state, const SDL_MouseMotionEvent *motion) {
    int width, height;
    SDL_GetWindowSize(state->window, &width, &height);
    quarry_input *input = &state->input;
    input->pointer_active = true;
    input->pointer = quarry_vec2(2.0f * motion->x / width - 1.0f, 1.0f - 2.0f * motion->y / height);
    vec2s head = quarry_viewer_focus(state->viewer, (float)width / height);
    input->gaze = glms_vec2_clamp(glms_vec2_sub(input->pointer, head), -1.0f, 1.0f);
    if (motion->state & SDL_BUTTON_LMASK) {
        input->drag.x += (float)motion->xrel / height;
        input->drag.y -= (float)motion->yrel / height;
    }
}

static void handle_key(window_state *state, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    quarry_input *input = &state->input;
    state->is_closed |= key == SDLK_ESCAPE || key == SDLK_q;
    input->paused ^= key == SDLK_SPACE && !event->repeat;
    input->drag.x += DRAG_PER_ARROW * ((key == SDLK_RIGHT) - (key == SDLK_LEFT));
    input->drag.y += DRAG_PER_ARROW * ((key == SDLK_UP) - (key == SDLK_DOWN));
    if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
        input->zoom += ZOOM_PER_NOTCH;
    if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        input->zoom -= ZOOM_PER_NOTCH;
}

static void handle_event(window_state *state, const SDL_Event *event) {
    if (event->type == SDL_QUIT)
        state->is_closed = true;
    else if (event->type == SDL_KEYDOWN)
        handle_key(state, &event->key);
    else if (event->type == SDL_MULTIGESTURE)
        state->input.zoom += ZOOM_PER_PINCH * event->mgesture.dDist;
    else if (event->type == SDL_MOUSEMOTION)
        follow_pointer(state, &event->motion);
    else if (event->type == SDL_MOUSEWHEEL)
        state->input.zoom += ZOOM_PER_NOTCH * event->wheel.y;
    else if (event->type == SDL_WINDOWEVENT)
        state->needs_drawing = true;
}

/* Returns whether anything was drawn. */
static bool show_frame(window_state *state, double seconds) {
    bool moved = quarry_viewer_advance(state->viewer, &state->input, seconds);
    state->input.pointer_active = false;
    state->input.drag = glms_vec2_zero();
    state->input.zoom = 0.0f;
    bool is_hidden = SDL_GetWindowFlags(state->window) & SDL_WINDOW_MINIMIZED;
    if (is_hidden || (!moved && !state->needs_drawing))
        return false;
    int width, height;
    SDL_GL_GetDrawableSize(state->window, &width, &height);
    quarry_viewer_draw(state->viewer, width, height);
    SDL_GL_SwapWindow(state->window);
    state->needs_drawing = false;
    return true;
}

static bool run_until_closed(window_state *state, quarry_job *job) {
    Uint64 last_ms = SDL_GetTicks64();
    while (!state->is_closed) {
        if (!quarry_progress(job, NULL, 0.0f))
            return false;
        for (SDL_Event event; SDL_PollEvent(&event);)
            handle_event(state, &event);
        Uint64 now_ms = SDL_GetTicks64();
        bool drew = show_frame(state, fmin((now_ms - last_ms) / 1000.0, LONGEST_FRAME_SECONDS));
        last_ms = now_ms;
        int spent_ms = (int)(SDL_GetTicks64() - now_ms);
        SDL_Delay(quarry_max((drew ? SHORTEST_FRAME_MS : STILL_FRAME_MS) - spent_ms, 0));
    }
    return true;
}

bool quarry_window_show(const quarry_scene *scene, const quarry_window_def *def, quarry_job *job) {
    window_state state = {.needs_drawing = true};
    if (start_video(job) && open_window(&state, def, job))
        state.viewer = quarry_viewer_create(quarry_stage_for(scene->kind), scene, job);
    bool ok =
        state.viewer && quarry_viewer_finish(state.viewer, job) && run_until_closed(&state, job);
    quarry_viewer_free(state.viewer);
    if (state.context)
        SDL_GL_DeleteContext(state.context);
    if (state.window)
        SDL_DestroyWindow(state.window);
    SDL_Quit();
    return ok;
}
