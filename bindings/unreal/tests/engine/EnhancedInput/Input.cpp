#include "InputActionValue.h"

float FInputActionValue::GetMagnitude() const
{
	return static_cast<float>(std::hypot(DoubleValue.X, DoubleValue.Y));
}
