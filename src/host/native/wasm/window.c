#include "host/native/window.h"

bool quarry_window_show(const quarry_scene *scene, const quarry_window_def *def, quarry_job *job) {
    (void)scene;
    return quarry_fail(job, QUARRY_UNSUPPORTED, "%s: this build has no window", def->title);
}
