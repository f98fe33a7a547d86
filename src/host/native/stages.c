#include "host/native/stages.h"

const quarry_stage *quarry_stage_for(quarry_scene_kind kind) {
    static const quarry_stage *const stages[QUARRY_SCENE_MODEL + 1] = {
        [QUARRY_SCENE_MEADOW] = &quarry_meadow_stage,
        [QUARRY_SCENE_MODEL] = &quarry_model_stage,
        [QUARRY_SCENE_STATUE] = &quarry_statue_stage,
    };
    return stages[kind];
}
