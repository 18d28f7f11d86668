#pragma once

#include "HAL/Platform.h"

#include <cmath>

// Predicted: ProneMovement.cpp has the constructor and the fields. Unconfirmed: the rest.
struct FVector
{
	FVector() = default;
	FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
	bool IsZero() const { return *this == ZeroVector; }
	bool ContainsNaN() const { return !std::isfinite(X + Y + Z); }
	bool operator==(const FVector&) const = default;
	FVector operator+(const FVector& Other) const
	{
		return {X + Other.X, Y + Other.Y, Z + Other.Z};
	}
	FVector operator*(double Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
	FVector operator+=(const FVector& Other) { return *this = *this + Other; }
	static double DotProduct(const FVector& A, const FVector& B)
	{
		return A.X * B.X + A.Y * B.Y + A.Z * B.Z;
	}

	CORE_API static const FVector ZeroVector;
	double X = 0, Y = 0, Z = 0;
};

// ALS: AlsCharacterExample.cpp has the fields. Unconfirmed: ContainsNaN.
struct FVector2D
{
	bool ContainsNaN() const { return !std::isfinite(X + Y); }

	double X = 0, Y = 0;
};

// Predicted: StaminaMovement.cpp has Max and Clamp. Unconfirmed: the rest.
struct FMath
{
	template <class T> static T Max(T A, T B) { return A < B ? B : A; }
	template <class T> static T Min(T A, T B) { return A < B ? A : B; }
	template <class T> static T Clamp(T Value, T Low, T High) { return Min(Max(Value, Low), High); }
	static int64 RoundToInt64(double Value) { return std::llround(Value); }
	static double Abs(double Value) { return std::abs(Value); }
	static double Sin(double Value) { return std::sin(Value); }
	static double Cos(double Value) { return std::cos(Value); }
	static double Atan2(double Y, double X) { return std::atan2(Y, X); }
	static double DegreesToRadians(double Value) { return Value * M_PI / 180; }
	static double RadiansToDegrees(double Value) { return Value * 180 / M_PI; }
};
