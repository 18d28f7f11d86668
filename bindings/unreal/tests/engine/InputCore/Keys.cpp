#include "InputCoreTypes.h"

FKey::FKey() = default;
