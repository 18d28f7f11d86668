#pragma once

#include "Components/ActorComponent.h"
#include "GameFramework/CharacterMovementReplication.h"

class ACharacter;
class APlayerController;
class FNetworkPredictionData_Client_Character;
class FSavedMove_Character;
using FSavedMovePtr = TSharedPtr<FSavedMove_Character>;

// API 5.5, newest: the flags. API 5.3: CombineWith and PrepMoveFor. API 5.5: Clear, SetMoveFor and
// CanCombineWith. Predicted: PredictedCharacterMovement.h and SprintMovement.cpp have the other
// two.
class ENGINE_API FSavedMove_Character
{
public:
	enum CompressedFlags
	{
		FLAG_JumpPressed = 0x01,
		FLAG_Custom_0 = 0x10,
		FLAG_Custom_1 = 0x20,
		FLAG_Custom_2 = 0x40,
		FLAG_Custom_3 = 0x80
	};

	virtual ~FSavedMove_Character() = default;
	virtual void Clear() {}
	virtual void SetMoveFor(ACharacter* C, float InDeltaTime, const FVector& NewAccel,
		FNetworkPredictionData_Client_Character& ClientData);
	virtual uint8 GetCompressedFlags() const { return bDoublePressedJump ? FLAG_JumpPressed : 0; }
	virtual bool CanCombineWith(const FSavedMovePtr& NewMove, ACharacter* C, float MaxDelta) const;
	virtual void CombineWith(const FSavedMove_Character* OldMove, ACharacter* C,
		APlayerController* PC, const FVector& OldStartLocation);
	virtual void PrepMoveFor(ACharacter* C);
	virtual bool IsImportantMove(const FSavedMovePtr& LastAckedMove) const;

	float DoubleTimeStamp = 0, DoubleDeltaTime = 0, DoubleHoldTime = 0;
	bool bDoublePressedJump = false, bDoubleWasJumping = false;
	int32 DoubleJumpCount = 0, DoubleMaxCount = 0;
	FVector DoubleStartVelocity;
	FDoubleBody DoubleStart, DoubleEnd;
};

// API: FNetworkPredictionData_Client_Character and its GetSavedMoveIndex.
class FNetworkPredictionData_Client
{
public:
	virtual ~FNetworkPredictionData_Client() = default;
};

class ENGINE_API FNetworkPredictionData_Client_Character : public FNetworkPredictionData_Client
{
public:
	explicit FNetworkPredictionData_Client_Character(const UCharacterMovementComponent&) {}
	virtual FSavedMovePtr AllocateNewMove() { return MakeShared<FSavedMove_Character>(); }
	int32 GetSavedMoveIndex(float TimeStamp) const;

	TArray<FSavedMovePtr> SavedMoves;
	FSavedMovePtr LastAckedMove;
	float CurrentTimeStamp = 0;
	uint32 bUpdatePosition : 1 = false;
};

/** What a client tells the server about a move. */
struct FDoubleServerMove
{
	float TimeStamp;
	uint8 Flags;
	FDoubleBody End;
	/** An important move that is sent again. It has no position to compare. */
	bool bOld = false;
};

class ENGINE_API UCharacterMovementComponent : public UActorComponent
{
	DOUBLE_CLASS(UCharacterMovementComponent, UActorComponent, "")
	// Predicted: StaminaMovement.cpp.
	explicit UCharacterMovementComponent(const FObjectInitializer& = FObjectInitializer::Get())
	{
		PrimaryComponentTick = {true, TG_PrePhysics};
	}
	~UCharacterMovementComponent() override { delete ClientPredictionData; }

	// API 5.5: the first two. API 5.1: HandlePendingLaunch. API newest: the last two.
	virtual bool IsFalling() const { return DoubleBody.Mode == MOVE_Falling; }
	virtual bool IsMovingOnGround() const { return DoubleBody.Mode == MOVE_Walking; }
	virtual bool HandlePendingLaunch();
	virtual void ClientHandleMoveResponse(const FCharacterMoveResponseDataContainer& MoveResponse);
	void SetMoveResponseDataContainer(FCharacterMoveResponseDataContainer& Storage)
	{
		Response = &Storage;
	}

	// ALS: AlsCharacterMovementComponent.h.
	virtual void SetMovementMode(EMovementMode NewMovementMode, uint8 NewCustomMode = 0);
	virtual FNetworkPredictionData_Client* GetPredictionData_Client() const;
	// Predicted: StaminaMovement.cpp.
	FNetworkPredictionData_Client_Character* GetPredictionData_Client_Character() const;
	// API 5.1, newest: AddImpulse is applied in the next move. PB: PBPlayerCharacter.cpp has
	// Velocity.
	void AddImpulse(FVector Impulse, bool) { DoubleImpulse += Impulse.Z; }
	/** Only X is used, in the air. Z follows the body's Rise. */
	FVector Velocity;
	// ALS: AlsCharacterMovementComponent.cpp. The body falls along Z whatever this is.
	const FVector& GetGravityDirection() const { return DoubleGravity; }
	// API 5.1, 5.5, newest: it is what the base hands on to a character that leaves it.
	virtual FVector GetImpartedMovementBaseVelocity() const
	{
		return {0, 0, DoubleBody.Mode == MOVE_Walking ? DoubleFloorRise : 0};
	}
	// PB: PBPlayerMovement.h. API newest: ReplicateMoveToServer says that a replay runs first.
	void TickComponent(float DeltaTime, ELevelTick, FActorComponentTickFunction*) override;
	// API newest: LaunchCharacter sets a pending launch velocity. Unconfirmed: the member's name.
	FVector PendingLaunchVelocity;
	// PB: PBPlayerMovement.h. Unconfirmed: that it is public.
	virtual bool CanAttemptJump() const
	{
		return IsMovingOnGround() || IsFalling() || bDoubleJumpsWhileFlying;
	}

	void DoubleServerReceive(const FDoubleServerMove& Move, bool bCompare = true);
	FArchive DoubleServerRespond();
	void DoubleClientReceive(FArchive Packet);
	void DoubleTakeOff();

	FDoubleBody DoubleBody;
	double DoubleSpeed = 0, DoubleImpulse = 0, DoubleFloorRise = 0;
	FVector DoubleGravity = {0, 0, -1};
	/** The moves that the owning client has sent. */
	std::vector<FDoubleServerMove> DoubleSent;
	bool bDoubleSendsAgain = true;
	bool bDoubleJumpsWhileFlying = false;
	bool bDoubleIgnoresCorrections = false;
	/** Whether the client holds every other move back, to combine it with the next. */
	bool bDoubleCombines = false;
	int32 DoubleCombined = 0, DoubleCorrections = 0;

protected:
	// API 5.5: ControlledCharacterMove. API 5.5, newest: UpdateFromCompressedFlags. API newest:
	// PerformMovement. ALS: AlsCharacterMovementComponent.h has MoveAutonomous, and the access.
	virtual void ControlledCharacterMove(const FVector& InputVector, float DeltaSeconds);
	virtual void PerformMovement(float DeltaTime);
	virtual void MoveAutonomous(
		float ClientTimeStamp, float DeltaTime, uint8 CompressedFlags, const FVector& NewAccel);
	virtual void UpdateFromCompressedFlags(uint8 Flags);
	TObjectPtr<ACharacter> CharacterOwner;
	FNetworkPredictionData_Client_Character* ClientPredictionData = nullptr;

private:
	friend ACharacter;
	void Replay();
	void ReplicateMove(float DeltaTime);

	FCharacterMoveResponseDataContainer DefaultResponse;
	FCharacterMoveResponseDataContainer* Response = &DefaultResponse;
	FClientAdjustment Adjustment;
	FSavedMovePtr HeldMove;
	float ServerTimeStamp = 0;
	bool bReplayed = false;
};
