#include "jobs/scene/video.h"

#include "system/file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

enum {
    NUMBER_SIZE = 32,
    COMPLAINT_SIZE = 300,
    MOST_WORDS = 64,
};

/* Untagged video is taken for BT.601 by some players and BT.709 by others. The transfer curve stays
 * sRGB's, so that the film matches the page round it. */
static const char *const color_words[] = {
    "-vf",
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int",
    "-colorspace",
    "bt709",
    "-color_primaries",
    "bt709",
    "-color_trc",
    "iec61966-2-1",
    "-color_range",
    "tv",
    NULL};
static const char *const mp4_words[] = {"-c:v", "libx264", "-movflags", "+faststart",
                                        "-f",   "mp4",     NULL};
static const char *const webm_words[] = {"-c:v",      "libvpx-vp9", "-b:v", "0",    "-row-mt", "1",
                                         "-cpu-used", "2",          "-f",   "webm", NULL};

bool quarry_is_mp4(const char *path) {
    return strcasecmp(quarry_path_extension(path), ".mp4") == 0;
}

bool quarry_is_video(const char *path) {
    return quarry_is_mp4(path) || strcasecmp(quarry_path_extension(path), ".webm") == 0;
}

/* The constant rate factor. A quality of 80 gives 18 for H.264 and 24 for VP9, and 100 stops short
 * of lossless, whose H.264 profile browsers don't play. */
static int rate_factor(const quarry_video *video) {
    int loss = 100 - video->quality;
    return quarry_is_mp4(video->path) ? 10 + 2 * loss / 5 : 14 + loss / 2;
}

static const char **append(const char **end, const char *const *words) {
    while (*words)
        *end++ = *words++;
    return end;
}

bool quarry_video_start(quarry_video *video, int width, int height, quarry_job *job) {
    if (!quarry_stage_file(&video->draft, video->path, (quarry_span){0}, true, job))
        return false;
    char size[NUMBER_SIZE], rate[NUMBER_SIZE], factor[NUMBER_SIZE], output[FILENAME_MAX];
    snprintf(size, sizeof size, "%dx%d", width, height);
    snprintf(rate, sizeof rate, "%ld/1000", lround(1000.0 * video->frame_rate));
    snprintf(factor, sizeof factor, "%d", rate_factor(video));
    /* Without the protocol, a folder's name could pass for a flag or an address. */
    snprintf(output, sizeof output, "file:%s", video->draft.hidden_path);
    const char *pixels = video->has_alpha ? "yuva420p" : "yuv420p";

    const char *words[MOST_WORDS] = {0};
    const char **end = append(words, (const char *[]){"ffmpeg", "-loglevel", "error", "-y", NULL});
    end = append(end, (const char *[]){"-f", "rawvideo", "-pix_fmt", "rgba", "-video_size", size,
                                       "-framerate", rate, "-i", "pipe:0", NULL});
    end = append(append(end, color_words), quarry_is_mp4(video->path) ? mp4_words : webm_words);
    append(end, (const char *[]){"-pix_fmt", pixels, "-crf", factor, "-fflags", "+bitexact", output,
                                 NULL});
    video->ffmpeg = quarry_child_start(words);
    return video->ffmpeg ||
           quarry_fail(job, QUARRY_IO_ERROR,
                       "%s: this format needs ffmpeg, which %s%s; install it, or write a .webp",
                       video->path, errno == ENOENT ? "is not on the PATH" : "can't be run: ",
                       errno == ENOENT ? "" : strerror(errno));
}

static bool wait_for_ffmpeg(quarry_video *video, bool was_fed, quarry_job *job) {
    char complaint[COMPLAINT_SIZE];
    bool ok = quarry_child_finish(video->ffmpeg, complaint, sizeof complaint) && was_fed;
    video->ffmpeg = NULL;
    complaint[strcspn(complaint, "\r\n")] = '\0';
    /* Ctrl-C reaches ffmpeg too. */
    return quarry_progress(job, NULL, 0) &&
           (ok || quarry_fail(job, QUARRY_IO_ERROR, "%s: ffmpeg failed (%s); a .webp needs none",
                              video->path, complaint[0] ? complaint : "it gave no reason"));
}

bool quarry_video_add(quarry_video *video, const quarry_image *image, quarry_job *job) {
    quarry_span bytes = {&image->pixels->r, quarry_image_area(image) * sizeof *image->pixels};
    return quarry_child_write(video->ffmpeg, bytes) || wait_for_ffmpeg(video, false, job);
}

bool quarry_video_finish(quarry_video *video, quarry_bytes *bytes, quarry_job *job) {
    return wait_for_ffmpeg(video, true, job) &&
           quarry_file_peek(bytes, video->draft.hidden_path, SIZE_MAX - 1, job) &&
           (bytes->size > 0 ||
            quarry_fail(job, QUARRY_IO_ERROR, "%s: ffmpeg wrote nothing; a .webp needs none",
                        video->path));
}

void quarry_video_release(quarry_video *video) {
    quarry_child_stop(video->ffmpeg);
    video->ffmpeg = NULL;
    quarry_staged_file_release(&video->draft);
}
