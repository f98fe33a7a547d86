/* A scene's named numbers as nested JSON: "landmarks.chin" is {"landmarks": {"chin": [...]}}. */
#pragma once

#include "scene/scene.h"

#include <jansson.h>

/* Adds to the members that `object` already has. */
bool quarry_scene_numbers_to_json(const quarry_scene *scene, json_t *object, quarry_job *job);

/* Passes over the file's own members and whatever is not a number or a list of numbers. */
bool quarry_scene_numbers_from_json(quarry_scene *scene, json_t *object, quarry_job *job);
