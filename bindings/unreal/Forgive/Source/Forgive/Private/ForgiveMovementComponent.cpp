#include "ForgiveMovementComponent.h"

#include "ForgiveCharacter.h"
#include "ForgiveLog.h"
#include "InputAction.h"

UForgiveMovementComponent::UForgiveMovementComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetMoveResponseDataContainer(ForgiveResponse);
	ForgiveJump.Connect(*this);
	ForgiveJump.IsLandingSoon = [this] { return IsLandingSoon(); };
}

UForgiveMovementComponent::~UForgiveMovementComponent() = default;

void UForgiveMovementComponent::AdjustJump()
{
	ForgiveJump.bCharacterCalls = Cast<AForgiveCharacter>(GetOwner()) != nullptr;
}

void UForgiveMovementComponent::BeginPlay()
{
	Super::BeginPlay();
	if (ForgiveJump.GetMovement() != this)
	{
		UE_LOG(LogForgive, Error,
			TEXT("%s cannot use its ForgiveMovementComponent: make that the class of a character's "
				 "own Character Movement."),
			*GetNameSafe(GetOwner()));
	}
}

// To the engine and to the game's CanJump, a coyote jump is a jump from the ground.
bool UForgiveMovementComponent::IsFalling() const
{
	return !ForgiveJump.bPosingOnGround && Super::IsFalling();
}

bool UForgiveMovementComponent::IsMovingOnGround() const
{
	return ForgiveJump.bPosingOnGround || Super::IsMovingOnGround();
}

void UForgiveMovementComponent::SetMovementMode(EMovementMode NewMovementMode, uint8 NewCustomMode)
{
	// The take-off ends the pose, so OnJumped finds the character falling.
	ForgiveJump.bPosingOnGround = false;
	Super::SetMovementMode(NewMovementMode, NewCustomMode);
}

bool UForgiveMovementComponent::HandlePendingLaunch()
{
	// This also sees a launch that is made after the move has begun.
	if (ForgiveJump.GetMovement())
	{
		ForgiveJump.NoteLaunch();
	}
	return Super::HandlePendingLaunch();
}

FNetworkPredictionData_Client* UForgiveMovementComponent::GetPredictionData_Client() const
{
	if (!ClientPredictionData)
	{
		const_cast<ThisClass*>(this)->ClientPredictionData = new FForgivePredictionData(*this);
	}
	return ClientPredictionData;
}

void UForgiveMovementComponent::ControlledCharacterMove(
	const FVector& InputVector, float DeltaSeconds)
{
	ForgiveJump.ControlledCharacterMove(
		DeltaSeconds, [&] { Super::ControlledCharacterMove(InputVector, DeltaSeconds); });
}

void UForgiveMovementComponent::PerformMovement(float DeltaTime)
{
	ForgiveJump.PerformMovement(DeltaTime, [&] { Super::PerformMovement(DeltaTime); });
}

void UForgiveMovementComponent::MoveAutonomous(
	float ClientTimeStamp, float DeltaTime, uint8 CompressedFlags, const FVector& NewAccel)
{
	ForgiveJump.MoveAutonomous(ClientTimeStamp,
		[&] { Super::MoveAutonomous(ClientTimeStamp, DeltaTime, CompressedFlags, NewAccel); });
}

void UForgiveMovementComponent::UpdateFromCompressedFlags(uint8 Flags)
{
	ForgiveJump.UpdateFromCompressedFlags(
		Flags, [&](uint8 Shown) { Super::UpdateFromCompressedFlags(Shown); });
}

void UForgiveMovementComponent::ClientHandleMoveResponse(
	const FCharacterMoveResponseDataContainer& MoveResponse)
{
	ForgiveJump.ClientHandleMoveResponse(
		MoveResponse, [&] { Super::ClientHandleMoveResponse(MoveResponse); });
}
