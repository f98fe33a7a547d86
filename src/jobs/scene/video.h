/* MP4 and WebM, encoded by the ffmpeg on the PATH a frame at a time. */
#pragma once

#include "image/pixels.h"
#include "system/child.h"
#include "system/staged_file.h"

typedef struct {
    const char *path;
    double frame_rate;
    int quality; /* from 1 to 100 */
    bool has_alpha;

    /* The rest starts as 0. Always release it. */
    quarry_staged_file draft; /* both formats are finished by seeking, which a pipe can't do */
    quarry_child *ffmpeg;
} quarry_video;

/* By the name's ending. */
bool quarry_is_video(const char *path);
bool quarry_is_mp4(const char *path);

bool quarry_video_start(quarry_video *video, int width, int height, quarry_job *job);
bool quarry_video_add(quarry_video *video, const quarry_image *image, quarry_job *job);
/* Fills `bytes` with the file, for the caller to write. */
bool quarry_video_finish(quarry_video *video, quarry_bytes *bytes, quarry_job *job);
void quarry_video_release(quarry_video *video);
