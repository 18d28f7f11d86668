#pragma once

#include "HAL/Platform.h"

// API: IEnhancedInputSubsystemInterface::QueryKeysMappedToAction.
struct INPUTCORE_API FKey
{
	FKey();
};
