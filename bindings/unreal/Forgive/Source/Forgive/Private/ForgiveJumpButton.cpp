// What the player and the game do to the jump between two moves.

#include "ForgiveJump.h"

#include "Engine/World.h"
#include "EnhancedInputSubsystems.h"
#include "ForgiveConvert.h"
#include "ForgivePlayer.h"
#include "GameFramework/Character.h"
#include "GameFramework/Controller.h"
#include "InputAction.h"

void FForgiveJump::PressJump()
{
	FollowController();
	// A held Triggered event calls this in every frame, and is one press.
	if (!Button.bCalledLastMove)
	{
		const UWorld* World = Component.GetWorld();
		Button.PressedAt = World ? World->GetTimeSeconds() : 0;
		Button.Events.bPressed = Button.Events.bHeld = true;
		ReadSettings();
		bWasMapped = ForgivePlayer::IsMapped(GetCharacter(), JumpInputAction.Get());
	}
	Button.bCalled = true;
}

void FForgiveJump::ReleaseJump()
{
	Button.Events.bHeld = Button.bCalled = Button.bCalledLastMove = bStockHeld = false;
}

void FForgiveJump::ClearJump()
{
	Clear(FGV_REASON_GAME);
}

void FForgiveJump::Clear(uint32 Reason)
{
	// A press that no move has taken yet gets its cause too.
	if (Button.Events.bPressed)
	{
		fgv_jump_request(GetHandle(), Now());
	}
	Button.Events.bPressed = Button.Events.bHeld = false;
	Button.Events.ClearedFor = Reason;
	fgv_jump_clear(GetHandle(), Reason, Now());
}

void FForgiveJump::SetIgnoring(bool bIgnoring)
{
	Button.bIgnoring = bIgnoring;
	Button.bIgnored = Button.bIgnored || bIgnoring;
}

/** A dropped press is sent to no server, and one that was waiting is cleared there. */
void FForgiveJump::DropIgnored()
{
	FEvents& Events = Button.Events;
	if (Button.bIgnored && (Events.bPressed || IsJumpPending()) &&
		GetCharacter()->IsLocallyControlled())
	{
		Events.ClearedFor = IsJumpPending() ? FGV_REASON_GAME : Events.ClearedFor;
		fgv_jump_set_ignoring(Handle, true, Now());
		if (Events.bPressed)
		{
			fgv_jump_request(Handle, Now());
		}
		fgv_jump_set_ignoring(Handle, false, Now());
		Events.bPressed = Events.bHeld = false;
	}
	Button.bIgnored = Button.bIgnoring;
}

void FForgiveJump::RevokeCoyote()
{
	// An impulse lifts the character only in the next move, which still starts on the ground.
	const ACharacter* Character = GetCharacter();
	(Character && Character->bClientUpdating ? Move : Button.Events).bRevoked = true;
}

void FForgiveJump::FollowController()
{
	const ACharacter* Character = GetCharacter();
	AController* Current = Character ? Character->GetController() : nullptr;
	if (Current != Controller.Get())
	{
		Controller = Current;
		Clear(FGV_REASON_PAWN_CHANGED);
	}
}

void FForgiveJump::FollowContext()
{
	if (bWasMapped && (Button.Events.bPressed || IsJumpPending()) &&
		!ForgivePlayer::IsMapped(GetCharacter(), JumpInputAction.Get()))
	{
		Clear(FGV_REASON_CONTEXT_REMOVED);
	}
}

/** The engine's Jump and StopJumping only set and clear bPressedJump, which is read as a level. */
void FForgiveJump::ReadStockButton()
{
	ACharacter& Character = *GetCharacter();
	if (bCharacterCalls)
	{
		return;
	}
	if (!Character.bPressedJump)
	{
		if (bStockHeld || bLeftPressed)
		{
			ReleaseJump();
		}
		return;
	}
	if (bStockHeld || bLeftPressed)
	{
		// Each call of Jump starts the hold again, and the server would not hear of that.
		Character.JumpKeyHoldTime = LeftHoldTime;
	}
	if (bStockHeld || !bLeftPressed)
	{
		PressJump();
		bStockHeld = true;
	}
}

/** Keeps bPressedJump set while the press waits, so that a call of StopJumping shows. */
void FForgiveJump::LeaveStockButton()
{
	ACharacter& Character = *GetCharacter();
	if (bStockHeld && IsJumpPending())
	{
		Character.bPressedJump = true;
	}
	bLeftPressed = Character.bPressedJump != 0;
	LeftHoldTime = Character.JumpKeyHoldTime;
}

double FForgiveJump::GetSecondsSince(double WorldTime) const
{
	return (Component.GetWorld()->GetTimeSeconds() - WorldTime) *
		ForgivePlayer::GetDilation(Component.GetOwner());
}

/** For how long no move was made, as in a cutscene. */
double FForgiveJump::GetStop(float DeltaTime) const
{
	// A server cannot tell a shorter stop from moves that were delayed on the way.
	constexpr double Shortest = 0.5;
	const double Stop = MovedAt < 0 ? 0 : GetSecondsSince(MovedAt) - DeltaTime;
	return Stop > Shortest ? Stop : 0;
}

FForgiveJump::FEvents FForgiveJump::TakeEvents(float DeltaTime)
{
	FollowController();
	FollowContext();
	DropIgnored();
	const fgv_time Age = ForgiveConvert::ToTime(GetSecondsSince(Button.PressedAt) - DeltaTime);
	// The millisecond is for the rounding of DeltaTime, which matters with a window of 0.
	if (Button.Events.bPressed && Age > Configured.buffer_window + 1000)
	{
		// The server never hears of this press, and the library reports it as stale.
		fgv_jump_request(Handle, Now() - Age);
		Button.Events.bPressed = Button.Events.bHeld = false;
	}
	FEvents Events = Button.Events;
	Events.Stopped = GetStop(DeltaTime);
	Button.Events = FEvents();
	Button.Events.bHeld = Events.bHeld;
	Button.bCalledLastMove = Button.bCalled;
	Button.bCalled = false;
	return Events;
}
