#pragma once

#include "Containers/UnrealString.h"

/** Every line logged since the test began. */
CORE_API extern std::vector<std::wstring> GDoubleLog;

// Predicted: StaminaMovement.cpp has UE_LOG. Unconfirmed: the rest.
#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Compiled) extern const TCHAR* Name
#define DEFINE_LOG_CATEGORY(Name) const TCHAR* Name = TEXT(#Name)
#define UE_LOG(Name, Level, Format, ...) \
	GDoubleLog.push_back(Name + DoubleFormat(TEXT(": " #Level ": ") Format, {__VA_ARGS__}))
