// Walls. The library knows a wall by a number, its side. Here that is the heading of the wall's
// normal in degrees, from 1 to 360, so a snapshot holds all that a late wall jump needs.

#include "ForgiveJump.h"

#include "CollisionQueryParams.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"

namespace ForgiveWalls
{
/** A wall leans by at most about 20 degrees. */
constexpr double MostLean = 0.35;
/** In cm/s. A character that leaves a wall faster than this no longer touches it. */
constexpr double LeavingSpeed = 10;

/** A level direction. It turns with Up, by the shortest way from the world's Z. */
static FVector ToDirection(int32 Heading, const FVector& Up)
{
	const double Angle = FMath::DegreesToRadians(static_cast<double>(Heading));
	const FVector Flat(FMath::Cos(Angle), FMath::Sin(Angle), 0);
	const bool bUpsideDown = Up.Z < -0.999999;
	return bUpsideDown
		? Flat
		: Flat + (Up + FVector(0, 0, 1)) * (-FVector::DotProduct(Flat, Up) / (1 + Up.Z));
}
}

FVector FForgiveJump::GetUp() const
{
	return GetMovement()->GetGravityDirection() * -1.0;
}

/** The normal of the nearest wall that one of eight level traces finds, or zero. */
FVector FForgiveJump::TraceWall() const
{
	const ACharacter& Character = *GetCharacter();
	const FVector Start = Character.GetActorLocation();
	const double Reach = Character.GetSimpleCollisionRadius() + WallJump.Reach;
	FCollisionQueryParams Query;
	Query.AddIgnoredActor(&Character);
	FVector Normal = FVector::ZeroVector;
	double Nearest = Reach;
	for (int32 Heading = 0; Heading < 360; Heading += 45)
	{
		// A trace can meet the wall 22.5 degrees off, and is longer by that much.
		const FVector Ray = ForgiveWalls::ToDirection(Heading, GetUp()) * (Reach * 1.083);
		FHitResult Hit;
		if (Component.GetWorld()->LineTraceSingleByChannel(
				Hit, Start, Start + Ray, WallJump.Channel, Query) &&
			FMath::Abs(FVector::DotProduct(Hit.ImpactNormal, GetUp())) <= ForgiveWalls::MostLean)
		{
			const double Gap = -FVector::DotProduct(Ray, Hit.ImpactNormal) * Hit.Time;
			if (Gap <= Nearest)
			{
				Nearest = Gap;
				Normal = Hit.ImpactNormal;
			}
		}
	}
	return Normal;
}

int32 FForgiveJump::FindWallSide() const
{
	if (!WallJump.bEnabled)
	{
		return 0;
	}
	const FVector Normal = FindWall ? FindWall() : TraceWall();
	const double X = FVector::DotProduct(Normal, ForgiveWalls::ToDirection(0, GetUp()));
	const double Y = FVector::DotProduct(Normal, ForgiveWalls::ToDirection(90, GetUp()));
	if (Normal.ContainsNaN() || FMath::Abs(X) + FMath::Abs(Y) < 1e-6)
	{
		return 0;
	}
	const double Degrees = FMath::RadiansToDegrees(FMath::Atan2(Y, X));
	const int32 Side = static_cast<int32>(FMath::RoundToInt64(Degrees) + 359) % 360 + 1;
	const double Away =
		FVector::DotProduct(GetMovement()->Velocity, ForgiveWalls::ToDirection(Side, GetUp()));
	// A wall that the game refuses is not reported, so that the press can take an air jump.
	const bool bUsable = Away <= ForgiveWalls::LeavingSpeed &&
		(!JumpCondition || JumpCondition(EForgiveJumpSource::Wall));
	return bUsable ? Side : 0;
}

/** Returns the wall's normal. The speed along the wall stays. */
FVector FForgiveJump::PushOffWall(int32 Side)
{
	const FVector Normal = ForgiveWalls::ToDirection(Side, GetUp());
	FVector& Velocity = GetMovement()->Velocity;
	Velocity += Normal * FMath::Max(WallJump.Push - FVector::DotProduct(Velocity, Normal), 0.0);
	return Normal;
}
