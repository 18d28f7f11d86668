#pragma once

#include "CoreMinimal.h"

// API newest: EInputActionValueType.
enum class EInputActionValueType
{
	Boolean,
	Axis2D
};

struct ENHANCEDINPUT_API FInputActionValue
{
	// API 5.0: FInputActionValue has GetMagnitudeSq. Unconfirmed: GetMagnitude.
	float GetMagnitude() const;
	// ALS: AlsCharacterExample.cpp.
	template <class T> T Get() const { return DoubleValue; }

	FVector2D DoubleValue;
};
