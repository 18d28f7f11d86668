// Asks the real engine about what no source confirmed. A fact that the plugin needs fails its test.
// One that the plugin can do without is only reported.

#include "Tests/ForgiveTestClasses.h"

void UForgiveWatchedMovement::CountReport(float, FVector, FVector)
{
	++Reports;
}

#if WITH_DEV_AUTOMATION_TESTS

#include "Tests/ForgiveTestScene.h"

#define FORGIVE_FACT(Name) FORGIVE_TEST(Name, "Forgive.Facts." #Name)

using FForgiveWatchedScene = TForgiveTestScene<AForgiveWatchedCharacter>;

FORGIVE_TEST(SetUp, "Forgive.SetUp")
{
	FForgiveWatchedScene Scene;
	Scene.Play();
	Scene.Tick(MOVE_Falling);
	return TestTrue(TEXT("The tests' own character moves. If not, their set-up is at fault, and "
						 "their other failures say nothing of the engine"),
		Scene.Character->IsLocallyControlled() && Scene.Character->Watch().Steps != 0);
}

FORGIVE_FACT(LiveMoveChecksJump)
{
	FForgiveWatchedScene Scene;
	Scene.Play();
	Scene.Tick(MOVE_Falling);
	return TestEqual(
		TEXT("LiveMoveChecksJump: ControlledCharacterMove (1) calls CheckJumpInput (3) "
			 "and then PerformMovement (4)"),
		Scene.Character->Watch().Steps, 134);
}

FORGIVE_FACT(SentMoveChecksJump)
{
	FForgiveWatchedScene Scene;
	Scene.Play();
	Scene.Character->Watch().RunSentMove(0);
	return TestEqual(TEXT("SentMoveChecksJump: MoveAutonomous calls UpdateFromCompressedFlags (2), "
						  "CheckJumpInput (3) and PerformMovement (4)"),
		Scene.Character->Watch().Steps, 234);
}

FORGIVE_FACT(OneMoreAdmitsJump)
{
	FForgiveWatchedScene Scene;
	Scene.Character->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	Scene.Character->JumpMaxCount = 2;
	Scene.Character->Jump();
	const bool bAdmitted = Scene.Character->CanJump();
	Scene.Character->CheckJumpInput(0.01f);
	return TestTrue(TEXT("OneMoreAdmitsJump: a JumpMaxCount of 2 allows a jump after the ledge"),
		bAdmitted && Scene.Character->bWasJumping);
}

FORGIVE_FACT(MoveIsReported)
{
	FForgiveWatchedScene Scene;
	Scene.Play();
	Scene.Character->OnCharacterMovementUpdated.AddUniqueDynamic(
		&Scene.Character->Watch(), &UForgiveWatchedMovement::CountReport);
	Scene.Tick(MOVE_Falling);
	return TestEqual(TEXT("MoveIsReported: OnCharacterMovementUpdated follows each move"),
		Scene.Character->Watch().Reports, 1);
}

FORGIVE_FACT(NextTickIsThisFrame)
{
	FForgiveWatchedScene Scene;
	Scene.Play();
	Scene.Character->Watch().bSetsTimer = true;
	Scene.Tick(MOVE_Falling);
	return TestEqual(
		TEXT("NextTickIsThisFrame: a timer for the next tick, set in a move, runs in that frame"),
		Scene.Character->Watch().Timers, 1);
}

FORGIVE_FACT(TimersIgnoreDilation)
{
	FForgiveWatchedScene Scene;
	Scene.Play();
	Scene.Character->CustomTimeDilation = 0.1f;
	FTimerHandle Timer;
	Scene.World->GetTimerManager().SetTimer(
		Timer, &Scene.Character->Watch(), &UForgiveWatchedMovement::CountTimer, 0.02f, false);
	for (int32 Frame = 0; Frame < 5; ++Frame)
	{
		Scene.Tick(MOVE_Falling);
	}
	return TestEqual(TEXT("TimersIgnoreDilation: CustomTimeDilation does not slow a timer"),
		Scene.Character->Watch().Timers, 1);
}

FORGIVE_FACT(JumpAsksIsFalling)
{
	FForgiveWatchedScene Scene;
	Scene.Character->GetCharacterMovement()->SetMovementMode(MOVE_Falling);
	Scene.Character->Watch().bHidesFall = true;
	const bool bHolds = Scene.Character->CanJump();
	AddInfo(bHolds ? TEXT("JumpAsksIsFalling holds.") : TEXT("JumpAsksIsFalling does not hold."));
	return true;
}

FORGIVE_FACT(FlagsCallJump)
{
	FForgiveWatchedScene Scene;
	Scene.Play();
	Scene.Character->Watch().RunSentMove(FSavedMove_Character::FLAG_JumpPressed);
	const bool bHolds = Scene.Character->Watch().Jumps > 0;
	AddInfo(bHolds ? TEXT("FlagsCallJump holds.") : TEXT("FlagsCallJump does not hold."));
	return true;
}

#endif
