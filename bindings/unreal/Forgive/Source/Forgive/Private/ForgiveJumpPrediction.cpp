// The jump across the network: flags, saved moves and corrections.

#include "ForgiveJump.h"

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/CharacterMovementReplication.h"

FForgiveJumpSnapshot FForgiveJump::Save() const
{
	FForgiveJumpSnapshot Snapshot;
	const ACharacter* Character = GetCharacter();
	size_t Size = 0;
	if (Character &&
		fgv_jump_save(GetHandle(), Snapshot.Bytes, sizeof Snapshot.Bytes, &Size) == FGV_OK)
	{
		Snapshot.Size = static_cast<uint8>(Size);
		Snapshot.Clock = Clock;
		Snapshot.JumpCurrentCount = Character->JumpCurrentCount;
		Snapshot.JumpKeyHoldTime = Character->JumpKeyHoldTime;
		Snapshot.JumpForceTimeRemaining = Character->JumpForceTimeRemaining;
		Snapshot.bWasJumping = Character->bWasJumping ? 1 : 0;
	}
	return Snapshot;
}

bool FForgiveJump::Load(const FForgiveJumpSnapshot& Snapshot)
{
	ACharacter* Character = GetCharacter();
	if (Snapshot.Size == 0 || !Character ||
		fgv_jump_load(GetHandle(), Snapshot.Bytes, Snapshot.Size, FGV_LOAD_REPLAY) != FGV_OK)
	{
		return false;
	}
	Clock = Snapshot.Clock;
	Character->JumpCurrentCount = Snapshot.JumpCurrentCount;
	Character->JumpKeyHoldTime = Snapshot.JumpKeyHoldTime;
	Character->JumpForceTimeRemaining = Snapshot.JumpForceTimeRemaining;
	Character->bWasJumping = Snapshot.bWasJumping != 0;
	return true;
}

void FForgiveJump::SaveMove(FSaved& Saved)
{
	// The engine has checked this move's jump already, so the state before it was put by.
	FinishCheck();
	bAwaitsSave = false;
	Saved.Start = MoveStart;
	Saved.Events = Move;
	// The server is told what the button did, and never what the client decided.
	Saved.Flags = static_cast<uint8>((Move.bPressed ? FSavedMove_Character::FLAG_JumpPressed : 0) |
		(Move.bHeld ? HeldFlag : 0) | (Move.ClearedFor != 0 ? ClearedFlag : 0));
	const fgv_jump_state State = GetState();
	Saved.bIdle = !Move.bPressed && !Move.bRevoked && Move.ClearedFor == 0 && Move.Stopped == 0 &&
		!State.pending && !GetCharacter()->bPressedJump;
}

void FForgiveJump::CheckFlags(const FSaved& Saved, uint8 Sent)
{
	if ((Sent & ~Saved.Flags & (HeldFlag | ClearedFlag)) != 0)
	{
		Complain(TEXT("its saved move sets a flag that the jump has taken, so choose another. "
					  "ForgiveMovementComponent takes FLAG_Custom_2 and FLAG_Custom_3"));
	}
}

void FForgiveJump::CombineMoves(FSaved& Saved, const FSaved& Older)
{
	// The server will look at the ground once, when the combined move starts.
	Saved.Start = Older.Start;
	Load(Saved.Start);
	Decide();
}

/** Takes in the button and then the server's state, once before a frame's replay and move. */
void FForgiveJump::CatchUp()
{
	if (!bCaughtUp)
	{
		bCaughtUp = true;
		ReadStockButton();
		// Without the server's state, the replay starts from that of its first saved move.
		bRewound = Load(Correction);
		Correction.Size = 0;
	}
}

void FForgiveJump::PrepareReplay(FSaved& Saved, TFunctionRef<void()> Base)
{
	CatchUp();
	// Each replayed move goes on from the one before, not from what was predicted for it: after a
	// correction the landing, and so the jump, may fall in another move.
	if (bRewound)
	{
		Saved.Start = Save();
	}
	Base();
	Load(Saved.Start);
	Move = Saved.Events;
	bRewound = true;
}

void FForgiveJump::MoveAutonomous(float ClientTimeStamp, TFunctionRef<void()> Base)
{
	LastTimeStamp = ClientTimeStamp;
	bAwaitsFlags = GetMovement() != nullptr;
	Base();
	if (bAwaitsFlags)
	{
		Complain(TEXT("pass its movement's UpdateFromCompressedFlags on to the FForgiveJump"));
	}
}

void FForgiveJump::UpdateFromCompressedFlags(uint8 Flags, TFunctionRef<void(uint8)> Base)
{
	bAwaitsFlags = false;
	if (!GetMovement())
	{
		Base(Flags);
		return;
	}
	Configure();
	ACharacter& Character = *GetCharacter();
	constexpr uint8 PressedFlag = FSavedMove_Character::FLAG_JumpPressed;
	const bool bHeld = (Flags & HeldFlag) != 0;
	bool bPressed = (Flags & PressedFlag) != 0;
	uint32 ClearedFor = Move.ClearedFor;
	if (!Character.bClientUpdating)
	{
		// A button that is newly held went down in a move that was lost.
		bPressed = bPressed || (bHeld && !Move.bHeld);
		ClearedFor = FGV_REASON_GAME;
		Move = TakeEvents(0);
	}
	Move.bPressed = bPressed;
	Move.bHeld = bHeld;
	Move.ClearedFor = (Flags & ClearedFlag) != 0 ? ClearedFor : 0;

	// A server's engine calls Jump as this flag rises, and StopJumping while it is off. So it is
	// shown the flag that the stock jump would have sent.
	Character.bPressedJump = bShownPressed && !bPressed;
	bShownPressed = bPressed || (bHeld && (IsSustained() || IsJumpPending()));
	const FButton LocalButton = Button;
	const bool bLocalStockHeld = bStockHeld;
	Base(static_cast<uint8>((Flags & ~PressedFlag) | (bShownPressed ? PressedFlag : 0)));
	Button = LocalButton;
	bStockHeld = bLocalStockHeld;

	bMoveGiven = true;
	if (!bCharacterCalls)
	{
		Decide();
	}
}

FForgiveJumpSnapshot FForgiveJump::SaveFor(float TimeStamp) const
{
	// The state is of use only if the server has made no move since the one that it corrects.
	return LastTimeStamp == TimeStamp ? Save() : FForgiveJumpSnapshot();
}

void FForgiveJump::Serialize(const AActor* Actor, FForgiveJumpSnapshot& Snapshot, FArchive& Ar)
{
	Ar << Snapshot.Size;
	if (Snapshot.Size > 0)
	{
		Ar.SerializeBits(Snapshot.Bytes, Snapshot.Size * 8);
		Ar << Snapshot.Clock << Snapshot.JumpCurrentCount << Snapshot.JumpKeyHoldTime
		   << Snapshot.JumpForceTimeRemaining << Snapshot.bWasJumping;
	}
	// Without run-time types, the jump cannot tell whether a response is one of ours.
	if (FForgiveJump* Jump = Find(Actor))
	{
		Jump->Received = Snapshot;
	}
}

void FForgiveJump::ClientHandleMoveResponse(
	const FCharacterMoveResponseDataContainer& MoveResponse, TFunctionRef<void()> Base)
{
	if (!GetMovement())
	{
		Base();
		return;
	}
	ACharacter& Character = *GetCharacter();
	const FNetworkPredictionData_Client_Character& Data =
		*GetMovement()->GetPredictionData_Client_Character();
	const float TimeStamp = MoveResponse.ClientAdjustment.TimeStamp;
	const bool bAwaited = Data.GetSavedMoveIndex(TimeStamp) != INDEX_NONE;
	// A corrected movement mode clears bPressedJump, which would read as a release.
	const bool bPressed = Character.bPressedJump != 0;
	Base();
	Character.bPressedJump = bPressed;
	// The engine ignores some corrections. It acknowledges one that it takes, and plans a replay.
	const bool bAcknowledged = bAwaited && Data.GetSavedMoveIndex(TimeStamp) == INDEX_NONE;
	if (MoveResponse.IsCorrection() && bAcknowledged && Data.bUpdatePosition)
	{
		Correction = Received;
	}
}
