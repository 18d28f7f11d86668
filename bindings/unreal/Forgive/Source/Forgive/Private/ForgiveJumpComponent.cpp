// The component ticks between the input and the movement, and sets bPressedJump for the move that
// should jump. A server gets that as the engine's own flag, and checks it as it always does.

#include "ForgiveJumpComponent.h"

#include "ForgiveLog.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/Controller.h"
#include "InputAction.h"

UForgiveJumpComponent::UForgiveJumpComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.TickGroup = TG_PrePhysics;
	ForgiveJump.Connect(*this);
}

void UForgiveJumpComponent::AdjustJump()
{
	// The server would refuse either jump, and pull the client back.
	if (GetOwner() && !GetOwner()->HasAuthority())
	{
		ForgiveJump.CoyoteWindow = 0;
		ForgiveJump.WallJump.bEnabled = false;
	}
}

void UForgiveJumpComponent::BeginPlay()
{
	ACharacter* Character = ForgiveJump.GetCharacter();
	bWorking = ForgiveJump.GetMovement() && FForgiveJump::Find(Character) == &ForgiveJump;
	if (bWorking)
	{
		Character->GetCharacterMovement()->AddTickPrerequisiteComponent(this);
		Character->OnCharacterMovementUpdated.AddUniqueDynamic(
			this, &ThisClass::HandleMovementUpdated);
		Character->ReceiveControllerChangedDelegate.AddUniqueDynamic(
			this, &ThisClass::HandleControllerChanged);
		HandleControllerChanged(Character, nullptr, Character->GetController());
	}
	else
	{
		UE_LOG(LogForgive, Error, TEXT("%s cannot use its ForgiveJumpComponent: %s."),
			*GetNameSafe(GetOwner()),
			ForgiveJump.GetMovement() ? TEXT("it has the jump already, so remove the component")
									  : TEXT("put it on a character that has Character Movement"));
	}
	Super::BeginPlay();
}

void UForgiveJumpComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	if (bWorking)
	{
		ForgiveJump.Withdraw();
		// A press that still waits must not be left for the stock jump.
		ForgiveJump.GetCharacter()->bPressedJump = ForgiveJump.IsSustained();
	}
	bWorking = false;
	Super::EndPlay(EndPlayReason);
}

void UForgiveJumpComponent::HandleControllerChanged(
	APawn*, AController* OldController, AController* NewController)
{
	if (OldController)
	{
		RemoveTickPrerequisiteActor(OldController);
	}
	if (NewController)
	{
		AddTickPrerequisiteActor(NewController);
	}
	ForgiveJump.FollowController();
}

void UForgiveJumpComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	FinishMove(false);
	const ACharacter* Character = ForgiveJump.GetCharacter();
	if (!bWorking)
	{
		return;
	}
	if (!Character->IsLocallyControlled())
	{
		ForgiveJump.ReportLosses();
		return;
	}
	const bool bPredicted = !Character->HasAuthority();
	if (bPredicted && !bWarned && (CoyoteWindow > 0 || WallJump.bEnabled))
	{
		bWarned = true;
		UE_LOG(LogForgive, Warning,
			TEXT("%s is a predicted client, so its ForgiveJumpComponent gives no coyote time or "
				 "wall jump: use ForgiveMovementComponent or FForgiveJump, or turn both off."),
			*GetNameSafe(Character));
	}
	bReplayDue = bPredicted &&
		ForgiveJump.GetMovement()->GetPredictionData_Client_Character()->bUpdatePosition;
	MoveTime = DeltaTime;
	ForgiveJump.BeginLiveMove(DeltaTime);
	ForgiveJump.NoteLaunch();
}

void UForgiveJumpComponent::HandleMovementUpdated(float, FVector, FVector)
{
	const ACharacter& Character = *ForgiveJump.GetCharacter();
	if (Character.bClientUpdating)
	{
		return;
	}
	// A client's jump reaches the server as a stock one.
	const bool bTookOff = Character.bWasJumping && !bWasJumping;
	bWasJumping = Character.bWasJumping != 0;
	if (bTookOff && !Character.IsLocallyControlled())
	{
		ForgiveJump.AfterJump.Broadcast();
	}
	FinishMove(true);
}

void UForgiveJumpComponent::FinishMove(bool bMoved)
{
	if (!bWorking || ForgiveJump.OpenMoves == 0)
	{
		return;
	}
	// A replay came between the decision and the move, and may have left the ground behind.
	if (ForgiveJump.bTaken && (!bMoved || bReplayDue) && !ForgiveJump.GetCharacter()->bWasJumping)
	{
		ForgiveJump.GiveBack();
	}
	ForgiveJump.FinishCheck();
	// With no move, this frame's input has run already, and its call of Jump is still to be read.
	if (bMoved)
	{
		ForgiveJump.LeaveStockButton();
	}
	ForgiveJump.EndMove(MoveTime);
}
