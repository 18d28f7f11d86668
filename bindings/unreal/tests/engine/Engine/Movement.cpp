// A model of prediction, from Guide: Understanding Networked Movement in the Character Movement
// Component, and the remarks on the API pages that the header names.

#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"

void FSavedMove_Character::SetMoveFor(
	ACharacter* C, float InDeltaTime, const FVector&, FNetworkPredictionData_Client_Character& Data)
{
	DoubleTimeStamp = Data.CurrentTimeStamp;
	DoubleDeltaTime = InDeltaTime;
	DoubleStart = C->GetCharacterMovement()->DoubleBody;
	DoubleJumpCount = C->JumpCurrentCountPreJump;
	DoubleStartVelocity = C->GetCharacterMovement()->Velocity;
	DoubleMaxCount = C->JumpMaxCount;
	DoubleHoldTime = C->JumpKeyHoldTime;
	bDoublePressedJump = C->bPressedJump;
	bDoubleWasJumping = C->bWasJumping;
}

void FSavedMove_Character::PrepMoveFor(ACharacter* C)
{
	C->JumpCurrentCount = DoubleJumpCount;
	C->JumpKeyHoldTime = DoubleHoldTime;
	C->bWasJumping = bDoubleWasJumping;
	C->JumpMaxCount = DoubleHolds("SavedMoveKeepsMaxCount") ? DoubleMaxCount : C->JumpMaxCount;
}

bool FSavedMove_Character::IsImportantMove(const FSavedMovePtr& LastAckedMove) const
{
	return GetCompressedFlags() != LastAckedMove->GetCompressedFlags() &&
		DoubleHolds("NewFlagsAreSentAgain");
}

bool FSavedMove_Character::CanCombineWith(const FSavedMovePtr& NewMove, ACharacter*, float) const
{
	// Assumed: moves with different flags are never combined.
	return DoubleStart.Mode == NewMove->DoubleStart.Mode &&
		GetCompressedFlags() == NewMove->GetCompressedFlags();
}

void FSavedMove_Character::CombineWith(
	const FSavedMove_Character* OldMove, ACharacter* C, APlayerController*, const FVector&)
{
	C->GetCharacterMovement()->DoubleBody = DoubleStart = OldMove->DoubleStart;
	C->GetCharacterMovement()->Velocity = DoubleStartVelocity = OldMove->DoubleStartVelocity;
	DoubleDeltaTime += OldMove->DoubleDeltaTime;
}

int32 FNetworkPredictionData_Client_Character::GetSavedMoveIndex(float TimeStamp) const
{
	return SavedMoves.IndexOfByPredicate(
		[=](const FSavedMovePtr& Move) { return Move->DoubleTimeStamp == TimeStamp; });
}

void FCharacterMoveResponseDataContainer::ServerFillResponseData(
	const UCharacterMovementComponent&, const FClientAdjustment& PendingAdjustment)
{
	ClientAdjustment = PendingAdjustment;
}

bool FCharacterMoveResponseDataContainer::Serialize(
	UCharacterMovementComponent&, FArchive& Ar, UPackageMap*)
{
	Ar.SerializeBits(&ClientAdjustment, sizeof ClientAdjustment * 8);
	return !Ar.IsError();
}

FNetworkPredictionData_Client* UCharacterMovementComponent::GetPredictionData_Client() const
{
	if (!ClientPredictionData)
	{
		const_cast<ThisClass*>(this)->ClientPredictionData =
			new FNetworkPredictionData_Client_Character(*this);
	}
	return ClientPredictionData;
}

FNetworkPredictionData_Client_Character*
UCharacterMovementComponent::GetPredictionData_Client_Character() const
{
	return static_cast<FNetworkPredictionData_Client_Character*>(GetPredictionData_Client());
}

void UCharacterMovementComponent::SetMovementMode(EMovementMode NewMovementMode, uint8)
{
	const EMovementMode Previous = std::exchange(DoubleBody.Mode, NewMovementMode);
	if (Previous != NewMovementMode)
	{
		CharacterOwner->OnMovementModeChanged(Previous, 0);
	}
}

// Assumed: a jump sets the movement mode to falling even when it is falling already.
void UCharacterMovementComponent::DoubleTakeOff()
{
	DoubleBody.Rise = 420;
	SetMovementMode(MOVE_Falling);
}

bool UCharacterMovementComponent::HandlePendingLaunch()
{
	if (PendingLaunchVelocity.IsZero())
	{
		return false;
	}
	DoubleBody.Rise = std::exchange(PendingLaunchVelocity, {}).Z;
	SetMovementMode(MOVE_Falling);
	return true;
}

void UCharacterMovementComponent::PerformMovement(float DeltaTime)
{
	if (DoubleImpulse != 0)
	{
		DoubleBody.Rise += std::exchange(DoubleImpulse, 0);
		SetMovementMode(MOVE_Falling);
	}
	HandlePendingLaunch();
	CharacterOwner->ClearJumpInput(DeltaTime);
	FDoubleBody& Body = DoubleBody;
	Body.X += (DoubleSpeed + Velocity.X) * DeltaTime;
	const bool bOverFloor = Body.X <= GetWorld()->DoubleLedge;
	if (Body.Mode == MOVE_Walking && !bOverFloor)
	{
		Body.Rise = DoubleFloorRise;
		SetMovementMode(MOVE_Falling);
	}
	else if (Body.Mode == MOVE_Falling)
	{
		Body.Z += (Body.Rise - 490.0 * DeltaTime) * DeltaTime;
		Body.Rise -= 980.0 * DeltaTime;
		if (Body.Z <= 0 && bOverFloor)
		{
			Body.Z = Body.Rise = Velocity.X = 0;
			SetMovementMode(MOVE_Walking);
		}
	}
	Velocity.Z = Body.Rise;
	if (CharacterOwner->bClientUpdating ? DoubleHolds("ReplayIsReported")
										: DoubleHolds("MoveIsReported"))
	{
		CharacterOwner->OnCharacterMovementUpdated.Broadcast(DeltaTime, {}, {});
	}
}

void UCharacterMovementComponent::TickComponent(
	float DeltaTime, ELevelTick, FActorComponentTickFunction*)
{
	// A server moves a client's pawn only as its moves arrive.
	if (CharacterOwner->GetController() && !CharacterOwner->IsLocallyControlled())
	{
		return;
	}
	bReplayed = ClientPredictionData && ClientPredictionData->bUpdatePosition;
	if (bReplayed)
	{
		ClientPredictionData->bUpdatePosition = false;
		Replay();
	}
	DoubleHolds("LiveMoveChecksJump") ? void() : CharacterOwner->CheckJumpInput(DeltaTime);
	ControlledCharacterMove({}, DeltaTime);
}

void UCharacterMovementComponent::ControlledCharacterMove(const FVector&, float DeltaSeconds)
{
	// API: ACharacter::JumpCurrentCountPreJump says that the jump is checked before it is saved.
	DoubleHolds("LiveMoveChecksJump") ? CharacterOwner->CheckJumpInput(DeltaSeconds) : void();
	CharacterOwner->HasAuthority() ? PerformMovement(DeltaSeconds) : ReplicateMove(DeltaSeconds);
}

void UCharacterMovementComponent::UpdateFromCompressedFlags(uint8 Flags)
{
	const bool bPressed = Flags & FSavedMove_Character::FLAG_JumpPressed;
	ACharacter& Character = *CharacterOwner;
	if (Character.HasAuthority() && !(bPressed && Character.bPressedJump))
	{
		if (DoubleHolds("FlagsCallJump"))
		{
			bPressed ? Character.Jump() : Character.StopJumping();
		}
		else
		{
			// Assumed: the hold is still reset, or a server could not follow even the stock jump.
			bPressed ? Character.ACharacter::Jump() : Character.ACharacter::StopJumping();
		}
	}
	CharacterOwner->bPressedJump = bPressed;
}

void UCharacterMovementComponent::MoveAutonomous(
	float, float DeltaTime, uint8 CompressedFlags, const FVector&)
{
	const bool bFlagsFirst = DoubleHolds("SentMoveChecksJump");
	bFlagsFirst ? void() : CharacterOwner->CheckJumpInput(DeltaTime);
	UpdateFromCompressedFlags(CompressedFlags);
	bFlagsFirst ? CharacterOwner->CheckJumpInput(DeltaTime) : void();
	PerformMovement(DeltaTime);
}

void UCharacterMovementComponent::Replay()
{
	const bool bLivePress = CharacterOwner->bPressedJump;
	CharacterOwner->bClientUpdating = true;
	for (const FSavedMovePtr& Move : ClientPredictionData->SavedMoves)
	{
		Move->PrepMoveFor(CharacterOwner);
		Move->DoubleStart = DoubleBody;
		Move->DoubleStartVelocity = Velocity;
		MoveAutonomous(
			Move->DoubleTimeStamp, Move->DoubleDeltaTime, Move->GetCompressedFlags(), {});
		Move->DoubleEnd = DoubleBody;
	}
	CharacterOwner->bClientUpdating = false;
	if (DoubleHolds("ReplayKeepsPress"))
	{
		CharacterOwner->bPressedJump = bLivePress;
	}
}

void UCharacterMovementComponent::ReplicateMove(float DeltaTime)
{
	FNetworkPredictionData_Client_Character& Data = *GetPredictionData_Client_Character();
	// API newest: CallServerMovePacked takes one old move. API 5.1: ServerMoveOld runs it only if
	// the server has not. Assumed: it is the oldest important one.
	const int32 Old = Data.SavedMoves.IndexOfByPredicate(
		[&](const FSavedMovePtr& Move) {
			return Move != HeldMove && Data.LastAckedMove &&
				Move->IsImportantMove(Data.LastAckedMove);
		});
	if (Old != INDEX_NONE && bDoubleSendsAgain)
	{
		const FSavedMove_Character& Move = *Data.SavedMoves[Old];
		DoubleSent.push_back({Move.DoubleTimeStamp, Move.GetCompressedFlags(), {}, true});
	}

	// Assumed: a move lasts as long as the server will reckon from the two time stamps.
	const float Before = std::exchange(Data.CurrentTimeStamp, Data.CurrentTimeStamp + DeltaTime);
	const FSavedMovePtr Move = Data.AllocateNewMove();
	Move->Clear();
	Move->SetMoveFor(CharacterOwner, Data.CurrentTimeStamp - Before, {}, Data);

	const auto Send = [&](const FSavedMove_Character& Done) {
		DoubleSent.push_back({Done.DoubleTimeStamp, Done.GetCompressedFlags(), Done.DoubleEnd});
	};
	const FSavedMovePtr Held = std::exchange(HeldMove, nullptr);
	if (Held && !bReplayed && Held->CanCombineWith(Move, CharacterOwner, 1))
	{
		Move->CombineWith(Held.get(), CharacterOwner, nullptr, {});
		Data.SavedMoves.RemoveAt(Data.SavedMoves.Num() - 1);
		++DoubleCombined;
	}
	else if (Held)
	{
		Send(*Held);
	}

	PerformMovement(Move->DoubleDeltaTime);
	Move->DoubleEnd = DoubleBody;
	Data.SavedMoves.Add(Move);
	if (bDoubleCombines && !Held)
	{
		HeldMove = Move;
	}
	else
	{
		Send(*Move);
	}
}

void UCharacterMovementComponent::DoubleServerReceive(const FDoubleServerMove& Move, bool bCompare)
{
	if (Move.TimeStamp <= ServerTimeStamp)
	{
		return;
	}
	const float DeltaTime = Move.TimeStamp - std::exchange(ServerTimeStamp, Move.TimeStamp);
	MoveAutonomous(Move.TimeStamp, DeltaTime, Move.Flags, {});
	if (bCompare && !Move.bOld)
	{
		const bool bAgrees = Move.End.Mode == DoubleBody.Mode &&
			std::abs(Move.End.Z - DoubleBody.Z) + std::abs(Move.End.X - DoubleBody.X) < 0.01;
		Adjustment = {Move.TimeStamp, bAgrees, DoubleBody, Velocity};
	}
}

FArchive UCharacterMovementComponent::DoubleServerRespond()
{
	FArchive Packet;
	Response->ServerFillResponseData(*this, Adjustment);
	check(Response->Serialize(*this, Packet, nullptr));
	return Packet;
}

void UCharacterMovementComponent::DoubleClientReceive(FArchive Packet)
{
	Packet.bDoubleLoading = true;
	if (Response->Serialize(*this, Packet, nullptr))
	{
		ClientHandleMoveResponse(*Response);
	}
}

void UCharacterMovementComponent::ClientHandleMoveResponse(
	const FCharacterMoveResponseDataContainer& MoveResponse)
{
	const FClientAdjustment& Server = MoveResponse.ClientAdjustment;
	FNetworkPredictionData_Client_Character& Data = *GetPredictionData_Client_Character();
	if (Data.GetSavedMoveIndex(Server.TimeStamp) == INDEX_NONE)
	{
		return;
	}
	Data.LastAckedMove = Data.SavedMoves[Data.GetSavedMoveIndex(Server.TimeStamp)];
	Data.SavedMoves.RemoveAll(
		[&](const FSavedMovePtr& Move) { return Move->DoubleTimeStamp <= Server.TimeStamp; });
	if (MoveResponse.IsCorrection() && !bDoubleIgnoresCorrections)
	{
		SetMovementMode(Server.DoubleBody.Mode);
		DoubleBody = Server.DoubleBody;
		Velocity = Server.DoubleVelocity;
		Data.bUpdatePosition = true;
		++DoubleCorrections;
	}
}
