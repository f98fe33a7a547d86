#pragma once

#include "scene/scene.h"

/* The program's one scene, and the job that its calls fail into. */
quarry_scene *web_scene(void);
quarry_job *web_job(void);
