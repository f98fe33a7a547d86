/* The joints that Mixamo, VRM, Rigify, Unreal, Biped and plain names stand for. */
#pragma once

#include "geometry/mesh/hints.h"

/* QUARRY_JOINT_COUNT for any other bone, such as "HeadTop_End" or "LeftUpLeg". */
quarry_body_joint quarry_joint_named(const char *name);
