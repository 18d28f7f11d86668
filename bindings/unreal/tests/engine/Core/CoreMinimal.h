#pragma once

#include "Containers/Containers.h"
#include "Containers/UnrealString.h"
#include "Delegates/Delegate.h"
#include "HAL/Platform.h"
#include "Logging/LogMacros.h"
#include "Math/Vector.h"
#include "Misc/DoubleFacts.h"
#include "Serialization/Archive.h"

// Unconfirmed: the count of frames, which the engine needs raised before each tick of a world.
CORE_API extern uint64 GFrameCounter;

// Unconfirmed: the engine's lower-case macros, which break any code that uses these words.
#define check(Condition) DoubleCheck(static_cast<bool>(Condition), #Condition)
#define verify(Condition) check(Condition)
#define ensure(Condition) check(Condition)
#define PI (3.1415926535897932f)
