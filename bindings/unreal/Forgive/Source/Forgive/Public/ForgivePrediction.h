// What the jump adds to the engine's movement prediction. A class with an FForgiveJump of its own
// puts each template over its present class. A subclass of UForgiveMovementComponent that extends
// prediction derives from the three classes at the end.

#pragma once

#include "CoreMinimal.h"
#include "ForgiveJump.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/CharacterMovementReplication.h"

class UForgiveMovementComponent;

/** Sends a press as FLAG_JumpPressed, with the flags that the FForgiveJump was given. */
template <class Base> class TForgiveSavedMove : public Base
{
public:
	virtual void Clear() override
	{
		Base::Clear();
		SavedJump = FForgiveJump::FSaved();
	}

	virtual void SetMoveFor(ACharacter* C, float InDeltaTime, const FVector& NewAccel,
		FNetworkPredictionData_Client_Character& ClientData) override
	{
		if (FForgiveJump* Jump = FForgiveJump::Find(C))
		{
			Jump->SaveMove(SavedJump);
			if (!ClientData.SavedMoves.IsEmpty())
			{
				const auto& Last =
					static_cast<const TForgiveSavedMove&>(*ClientData.SavedMoves.Last());
				Jump->CheckFlags(Last.SavedJump, Last.GetCompressedFlags());
			}
		}
		Base::SetMoveFor(C, InDeltaTime, NewAccel, ClientData);
	}

	virtual uint8 GetCompressedFlags() const override
	{
		const int32 Others = Base::GetCompressedFlags() & ~FSavedMove_Character::FLAG_JumpPressed;
		return static_cast<uint8>(Others | SavedJump.Flags);
	}

	virtual bool IsImportantMove(const FSavedMovePtr& LastAckedMove) const override
	{
		// The engine sends such a move again, so that one lost packet does not lose a tap.
		return SavedJump.Events.bPressed || SavedJump.Events.ClearedFor != 0 ||
			Base::IsImportantMove(LastAckedMove);
	}

	virtual bool CanCombineWith(
		const FSavedMovePtr& NewMove, ACharacter* InCharacter, float MaxDelta) const override
	{
		const auto& Next = static_cast<const TForgiveSavedMove&>(*NewMove).SavedJump;
		return SavedJump.bIdle && Next.bIdle && SavedJump.Flags == Next.Flags &&
			Base::CanCombineWith(NewMove, InCharacter, MaxDelta);
	}

	virtual void CombineWith(const FSavedMove_Character* OldMove, ACharacter* InCharacter,
		APlayerController* PC, const FVector& OldStartLocation) override
	{
		Base::CombineWith(OldMove, InCharacter, PC, OldStartLocation);
		if (FForgiveJump* Jump = FForgiveJump::Find(InCharacter))
		{
			Jump->CombineMoves(
				SavedJump, static_cast<const TForgiveSavedMove*>(OldMove)->SavedJump);
		}
	}

	virtual void PrepMoveFor(ACharacter* C) override
	{
		const auto Prepare = [&] { Base::PrepMoveFor(C); };
		FForgiveJump* Jump = FForgiveJump::Find(C);
		Jump ? Jump->PrepareReplay(SavedJump, Prepare) : Prepare();
	}

private:
	FForgiveJump::FSaved SavedJump;
};

/** Adds the server's jump state to each correction. */
template <class Base> struct TForgiveMoveResponse : public Base
{
	virtual void ServerFillResponseData(const UCharacterMovementComponent& CharacterMovement,
		const FClientAdjustment& PendingAdjustment) override
	{
		Base::ServerFillResponseData(CharacterMovement, PendingAdjustment);
		const FForgiveJump* Jump = FForgiveJump::Find(CharacterMovement.GetOwner());
		ServerJump = Jump && this->IsCorrection() ? Jump->SaveFor(PendingAdjustment.TimeStamp)
												  : FForgiveJumpSnapshot();
	}

	virtual bool Serialize(UCharacterMovementComponent& CharacterMovement, FArchive& Ar,
		UPackageMap* PackageMap) override
	{
		if (!Base::Serialize(CharacterMovement, Ar, PackageMap))
		{
			return false;
		}
		if (this->IsCorrection())
		{
			FForgiveJump::Serialize(CharacterMovement.GetOwner(), ServerJump, Ar);
		}
		return !Ar.IsError();
	}

private:
	FForgiveJumpSnapshot ServerJump;
};

class FORGIVE_API FForgiveSavedMove : public TForgiveSavedMove<FSavedMove_Character>
{
};

class FORGIVE_API FForgivePredictionData : public FNetworkPredictionData_Client_Character
{
public:
	explicit FForgivePredictionData(const UCharacterMovementComponent& ClientMovement);
	virtual FSavedMovePtr AllocateNewMove() override;
};

struct FORGIVE_API FForgiveMoveResponse
	: public TForgiveMoveResponse<FCharacterMoveResponseDataContainer>
{
};
