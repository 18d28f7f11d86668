#pragma once

#include "HAL/Platform.h"

#include <type_traits>
#include <vector>

class CORE_API FArchive
{
public:
	// API: FArchive::SerializeBits.
	void SerializeBits(void* V, int64 LengthBits);

	// Predicted: StaminaMovement.cpp.
	bool IsError() const { return bError; }
	template <class T>
	requires std::is_arithmetic_v<T> FArchive& operator<<(T& Value)
	{
		SerializeBits(&Value, sizeof Value * 8);
		return *this;
	}

	std::vector<bool> DoubleBits;
	bool bDoubleLoading = false;

private:
	size_t Position = 0;
	bool bError = false;
};
