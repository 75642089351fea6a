#pragma once

// The whole runtime. File readers are in <riposte/formats/...>, a library of their own.

#include <riposte/cues.hpp>
#include <riposte/effects.hpp>
#include <riposte/fields.hpp>
#include <riposte/frame_data.hpp>
#include <riposte/limits.hpp>
#include <riposte/looks.hpp>
#include <riposte/rollback.hpp>
#include <riposte/world.hpp>
