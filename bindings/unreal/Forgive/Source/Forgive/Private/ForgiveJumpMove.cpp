// The jump within one move. Decide sets bPressedJump, the engine's own check then makes or sustains
// the jump, and FinishCheck takes back what let it pass.

#include "ForgiveJump.h"

#include "Engine/World.h"
#include "ForgiveConvert.h"
#include "ForgiveDebug.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"

static EForgiveJumpSource ToForgiveSource(uint32 Source)
{
	switch (Source)
	{
	case FGV_JUMP_GROUND:
		return EForgiveJumpSource::Ground;
	case FGV_JUMP_COYOTE:
		return EForgiveJumpSource::Coyote;
	case FGV_JUMP_WALL:
		return EForgiveJumpSource::Wall;
	default:
		return EForgiveJumpSource::Air;
	}
}

void FForgiveJump::ControlledCharacterMove(float DeltaSeconds, TFunctionRef<void()> Base)
{
	ReadSettings();
	if (GetMovement() && !bCharacterCalls)
	{
		BeginLiveMove(DeltaSeconds);
	}
	bAwaitsSave = GetMovement() && !GetCharacter()->HasAuthority();
	Base();
	bAwaitsSave = false;
	FinishCheck();
	// A client makes no move until the server has confirmed its pawn.
	if (OpenMoves > 600)
	{
		Complain(TEXT("pass its movement's PerformMovement on to the FForgiveJump"));
	}
}

void FForgiveJump::CheckJumpInput(float DeltaTime, TFunctionRef<void()> Base)
{
	bMoveGiven ? Decide() : BeginLiveMove(DeltaTime);
	Base();
	FinishCheck();
}

void FForgiveJump::PerformMovement(float DeltaTime, TFunctionRef<void()> Base)
{
	if (bAwaitsSave)
	{
		Complain(TEXT("its saved move must be a TForgiveSavedMove, and call the base class"));
	}
	if (!GetMovement())
	{
		Base();
		return;
	}
	if (OpenMoves == 0 && Button.Events.bPressed && GetCharacter()->IsLocallyControlled())
	{
		Complain(TEXT("pass its movement's ControlledCharacterMove on to the FForgiveJump"));
	}
	FinishCheck();
	NoteLaunch();
	Base();
	if (!GetCharacter()->bClientUpdating)
	{
		LeaveStockButton();
	}
	// A client checks the jump with its frame time, but moves with the time that the server uses.
	EndMove(DeltaTime);
}

void FForgiveJump::BeginLiveMove(float DeltaTime)
{
	Configure();
	CatchUp();
	bCaughtUp = bRewound = false;
	Move = TakeEvents(DeltaTime);
	MoveStart = Save();
	Decide();
	// The move may not follow, and our own flag must not read as the player's.
	bLeftPressed = GetCharacter()->bPressedJump != 0;
	LeftHoldTime = GetCharacter()->JumpKeyHoldTime;
}

void FForgiveJump::Decide()
{
	bMoveGiven = false;
	++OpenMoves;
	Clock += Move.Stopped;
	RecordMove();
	TryConsume();
	const bool bJumps = bTaken || IsSustained();
	GetCharacter()->bPressedJump = bJumps;

	// A platform hands its speed on at the ledge. The margin, in cm/s, is for running up a slope.
	const UCharacterMovementComponent& Movement = *GetMovement();
	const double Carried = FVector::DotProduct(Movement.GetImpartedMovementBaseVelocity(), GetUp());
	const double Rise = FVector::DotProduct(Movement.Velocity, GetUp());
	MostOwnRise = bJumps ? MAX_int32 : FMath::Max(Rise, 0.0) + FMath::Max(Carried, 0.0) + 50;
}

/** Tells the library the contacts and the button as a move starts. */
void FForgiveJump::RecordMove()
{
	ACharacter& Character = *GetCharacter();
	const UCharacterMovementComponent& Movement = *GetMovement();
	const fgv_time Time = Now();
	if (Move.ClearedFor != 0)
	{
		fgv_jump_clear(Handle, Move.ClearedFor, Time);
	}
	if (Move.bRevoked)
	{
		fgv_jump_revoke(Handle, Time);
	}
	// A game may allow jumps from a mode of its own, such as a ladder.
	const bool bFalling = Movement.IsFalling();
	const bool bGrounded = Movement.IsMovingOnGround() || (!bFalling && Movement.CanAttemptJump());
	fgv_jump_set_grounded(Handle, bGrounded, Time);
	fgv_jump_set_wall(Handle, bFalling ? FindWallSide() : 0, Time);
	fgv_jump_set_landing_soon(Handle, bFalling && IsLandingSoon && IsLandingSoon(), Time);
	// The character's counts stay the truth, since games change them. Falling costs the first jump.
	const int32 Spent = FMath::Max(Character.JumpCurrentCount, 1);
	const int32 Left = FMath::Max(Character.JumpMaxCount, Spent) - Spent;
	fgv_jump_set_air_jumps(Handle, static_cast<uint32>(Left));

	if (Move.bPressed)
	{
		fgv_jump_request(Handle, Time);
	}
	if (!Move.bHeld)
	{
		fgv_jump_release(Handle, Time);
	}
	if (Move.bPressed || !Move.bHeld)
	{
		Character.bWasJumping = false;
		Character.JumpKeyHoldTime = 0;
	}
}

bool FForgiveJump::IsSustained() const
{
	const ACharacter& Character = *GetCharacter();
	return Character.bWasJumping && Character.JumpKeyHoldTime < Character.GetJumpMaxHoldTime();
}

/** Asks the game, and prepares the character so that the engine's check passes if it says yes. */
bool FForgiveJump::Admit(EForgiveJumpSource Source)
{
	if (JumpCondition && !JumpCondition(Source))
	{
		return false;
	}
	ACharacter& Character = *GetCharacter();
	const bool bCoyote = Source == EForgiveJumpSource::Coyote;
	const bool bFree = bCoyote || Source == EForgiveJumpSource::Wall;
	// Neither spends an air jump.
	CountAfter = bFree ? FMath::Max(Character.JumpCurrentCount, 1) : MAX_int32;
	// Only UForgiveMovementComponent can act on this. Elsewhere the count below does the work.
	bPosingOnGround = bCoyote;
	Character.bPressedJump = true;
	if (Character.CanJump())
	{
		return true;
	}
	bRaisedMaxCount = bFree && Character.JumpMaxCount == CountAfter;
	Character.JumpMaxCount += bRaisedMaxCount ? 1 : 0;
	return bRaisedMaxCount && Character.CanJump();
}

void FForgiveJump::Withdraw()
{
	GetCharacter()->JumpMaxCount -= bRaisedMaxCount ? 1 : 0;
	bPosingOnGround = bRaisedMaxCount = bTaken = false;
}

void FForgiveJump::TryConsume()
{
	const fgv_time Time = Now();
	const fgv_jump_state State = GetState();
	if (State.blocked)
	{
		fgv_jump_set_blocked(Handle, false, Time);
	}
	fgv_jump_result Found = {};
	// A refusal is asked about until it ends, or the press that it lost would seem a near miss.
	if (fgv_jump_peek(Handle, Time, &Found) != FGV_OK && State.blocked)
	{
		Found.source = State.grounded ? FGV_JUMP_GROUND : State.in_coyote ? FGV_JUMP_COYOTE : 0;
	}
	if (Found.source != 0 && !Admit(ToForgiveSource(Found.source)))
	{
		fgv_jump_set_blocked(Handle, true, Time);
	}
	bTaken = fgv_jump_try_consume(Handle, Time, &Found) == FGV_OK;
	if (!bTaken)
	{
		Withdraw();
		return;
	}
	Taken.Source = ToForgiveSource(Found.source);
	Taken.Waited = ForgiveConvert::ToSeconds(Found.waited);
	Taken.LateBy = ForgiveConvert::ToSeconds(Found.late_by);
	Taken.bHeld = Found.held != 0;
	Taken.WallNormal = Found.wall_side != 0 ? PushOffWall(Found.wall_side) : FVector::ZeroVector;
}

void FForgiveJump::FinishCheck()
{
	if (!bTaken)
	{
		return;
	}
	Withdraw();
	ACharacter& Character = *GetCharacter();
	Character.JumpCurrentCount = FMath::Min(Character.JumpCurrentCount, CountAfter);
	if (Character.bClientUpdating)
	{
		return;
	}
	AfterJump.Broadcast();
	if (OnJumpConsumed)
	{
		OnJumpConsumed(Taken);
	}
}

/** Lets the press of a jump that the engine did not make go on waiting. */
void FForgiveJump::GiveBack()
{
	Withdraw();
	GetCharacter()->bPressedJump = bLeftPressed = false;
	fgv_jump_load(Handle, MoveStart.Bytes, MoveStart.Size, FGV_LOAD_REPLAY);
	RecordMove();
	fgv_jump_set_blocked(Handle, true, Now());
}

void FForgiveJump::NoteLaunch()
{
	Move.bRevoked = Move.bRevoked || !GetMovement()->PendingLaunchVelocity.IsZero();
}

/** The library is asked as a move starts, and cannot tell when a press or a landing came. */
void FForgiveJump::KeepThroughLongMove(float DeltaTime)
{
	if (DeltaTime <= 0.0501f || DeltaTime > 0.2501f || OpenMoves == 0 || BufferWindow <= 0)
	{
		return;
	}
	const fgv_jump_state State = GetState();
	const bool bLanded = !State.grounded && GetMovement()->IsMovingOnGround();
	const fgv_time Short = ForgiveConvert::ToTime(Clock + DeltaTime) - State.expires_at + 1;
	if (State.pending && (Move.bPressed || bLanded) && Short > 0)
	{
		fgv_jump_freeze_until(Handle, Now() + Short, Now());
	}
}

void FForgiveJump::EndMove(float DeltaTime)
{
	// An impulse and root motion show only in what they do.
	if (Move.bRevoked ||
		(OpenMoves > 0 && GetMovement()->IsFalling() &&
			FVector::DotProduct(GetMovement()->Velocity, GetUp()) > MostOwnRise))
	{
		fgv_jump_revoke(GetHandle(), Now());
	}
	Move.bRevoked = false;
	KeepThroughLongMove(DeltaTime);
	Clock += DeltaTime;
	OpenMoves = 0;
	if (!GetCharacter()->bClientUpdating)
	{
		MovedAt = Component.GetWorld()->GetTimeSeconds();
		const FString Player = ForgiveDebug::JoinsPlaytest(GetCharacter(), Joined);
		if (!Player.IsEmpty())
		{
			fgv_jump_join_playtest(GetHandle(), ForgiveDebug::Playtest, TCHAR_TO_UTF8(*Player));
		}
		ReportLosses();
	}
}
