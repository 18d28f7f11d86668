// The one implementation of the jump. The two components hold one each, and a game's own movement
// component can embed one.

#pragma once

#include "CoreMinimal.h"
#include "ForgiveJumpTypes.h"
#include "ForgiveStats.h"
#include "Templates/Function.h"
#include "forgive.h"

class AActor;
class ACharacter;
class AController;
class UActorComponent;
class UCharacterMovementComponent;
class UInputAction;
struct FCharacterMoveResponseDataContainer;

/** Everything that decides a jump, between two moves. Its contents are the plugin's own. */
class FORGIVE_API FForgiveJumpSnapshot
{
	friend struct FForgiveJump;

	/** The library's bytes. Any Size fits, and 0 means that there is no snapshot. */
	uint8 Bytes[255] = {};
	uint8 Size = 0;

	double Clock = 0;
	int32 JumpCurrentCount = 0;
	float JumpKeyHoldTime = 0;
	float JumpForceTimeRemaining = 0;
	uint8 bWasJumping = 0;
};

/** A jump buffer with coyote time and wall jumps, for the character that owns a component. */
struct FORGIVE_API FForgiveJump
{
	/**
	 * Construct it where the member is declared. Each flag is a FLAG_Custom of the saved move that
	 * the game does not use. The first tells the server that the button is held, and the second
	 * that a press was cleared.
	 */
	FForgiveJump(UActorComponent& InComponent, uint8 InHeldFlag, uint8 InClearedFlag);
	FForgiveJump(const FForgiveJump&) = delete;
	FForgiveJump& operator=(const FForgiveJump&) = delete;
	~FForgiveJump();

	/** The actor's jump, whichever way it has it, or null. */
	static FForgiveJump* Find(const AActor* Actor);

	// These are as on UForgiveMovementComponent. The components overwrite them with their own.
	float BufferWindow = 0.1f;
	float CoyoteWindow = 0.1f;
	FForgiveWallJumpConfig WallJump;
	TWeakObjectPtr<UInputAction> JumpInputAction;
	TFunction<void(const FForgiveJumpResult&)> OnJumpConsumed;
	TFunction<void(const FForgiveWhy&)> OnJumpLost;

	// These three are asked in predicted moves, so the server and the client must answer alike.
	/** While it returns false, the press waits. */
	TFunction<bool(EForgiveJumpSource)> JumpCondition;
	/** While it returns true, a press waits for the ground and keeps the air jump. */
	TFunction<bool()> IsLandingSoon;
	/** Replaces the traces for a wall. It returns the wall's normal, or zero for none. */
	TFunction<FVector()> FindWall;

	// These are as on UForgiveMovementComponent.
	void PressJump();
	void ReleaseJump();
	bool CanRequestJump() const;
	void SetJumpCondition(const FForgiveJumpCondition& Condition);
	void ClearJump();
	void SetIgnoring(bool bIgnoring);
	void RevokeCoyote();
	bool IsJumpPending() const;
	bool IsInCoyote() const;
	bool Explain(FForgiveWhy& Why) const;
	FForgiveStats GetStats() const;
	void ResetStats();
	float SuggestBufferWindow(float Share = 0.95f) const;
	float SuggestCoyoteWindow(float Share = 0.95f) const;
	fgv_jump GetHandle() const;

	// Call each from the movement component's override of the same name. Base calls Super.
	void ControlledCharacterMove(float DeltaSeconds, TFunctionRef<void()> Base);
	void MoveAutonomous(float ClientTimeStamp, TFunctionRef<void()> Base);
	void UpdateFromCompressedFlags(uint8 Flags, TFunctionRef<void(uint8)> Base);
	void PerformMovement(float DeltaTime, TFunctionRef<void()> Base);
	void ClientHandleMoveResponse(
		const FCharacterMoveResponseDataContainer& MoveResponse, TFunctionRef<void()> Base);

private:
	friend class AForgiveCharacter;
	friend class UForgiveIntentComponent;
	friend class UForgiveJumpAbility;
	friend class UForgiveJumpComponent;
	friend class UForgiveMovementComponent;
	template <class> friend class TForgiveSavedMove;
	template <class> friend struct TForgiveMoveResponse;

	/** What the player and the game did before a move. */
	struct FEvents
	{
		bool bPressed = false;
		bool bHeld = false;
		bool bRevoked = false;
		/** An FGV_REASON, or 0. */
		uint32 ClearedFor = 0;
		/** Seconds in which the movement stood still. */
		double Stopped = 0;
	};

	/** A saved move's share of the jump. */
	struct FSaved
	{
		FForgiveJumpSnapshot Start;
		FEvents Events;
		uint8 Flags = 0;
		/** Whether nothing happens in it, so that it can be combined. */
		bool bIdle = true;
	};

	/** The calls since the last move. */
	struct FButton
	{
		FEvents Events;
		double PressedAt = 0;
		bool bCalled = false;
		bool bCalledLastMove = false;
		bool bIgnoring = false;
		/** Whether bIgnoring has been on. */
		bool bIgnored = false;
	};

	/** Connects the settings and events of one of the two components. */
	template <class Host> void Connect(Host& Owner)
	{
		ReadSettings = [this, &Owner]
		{
			BufferWindow = Owner.BufferWindow;
			CoyoteWindow = Owner.CoyoteWindow;
			WallJump = Owner.WallJump;
			JumpInputAction = Owner.JumpInputAction.Get();
			Owner.AdjustJump();
		};
		WriteSettings = [this, &Owner]
		{
			Owner.BufferWindow = BufferWindow;
			Owner.CoyoteWindow = CoyoteWindow;
			Owner.WallJump = WallJump;
		};
		OnJumpConsumed = [&Owner](const FForgiveJumpResult& Made)
		{ Owner.OnJumpConsumed.Broadcast(Made); };
		OnJumpLost = [&Owner](const FForgiveWhy& Why) { Owner.OnJumpLost.Broadcast(Why); };
	}

	// ForgiveJump.cpp
	ACharacter* GetCharacter() const;
	UCharacterMovementComponent* GetMovement() const;
	fgv_time Now() const;
	void Configure() const;
	void LoadRules(const FString& Rules);
	fgv_jump_state GetState() const;
	float SuggestWindow(uint32 Window, float Share) const;
	FForgiveWhy Describe(const fgv_why& Found) const;
	void ReportLosses();
	void Complain(const TCHAR* Advice);

	// ForgiveJumpButton.cpp
	void Clear(uint32 Reason);
	void FollowController();
	void FollowContext();
	void DropIgnored();
	void ReadStockButton();
	void LeaveStockButton();
	double GetSecondsSince(double WorldTime) const;
	double GetStop(float DeltaTime) const;
	FEvents TakeEvents(float DeltaTime);

	// ForgiveJumpMove.cpp
	void CheckJumpInput(float DeltaTime, TFunctionRef<void()> Base);
	void BeginLiveMove(float DeltaTime);
	void Decide();
	void RecordMove();
	bool IsSustained() const;
	bool Admit(EForgiveJumpSource Source);
	void Withdraw();
	void TryConsume();
	void FinishCheck();
	void GiveBack();
	void NoteLaunch();
	void KeepThroughLongMove(float DeltaTime);
	void EndMove(float DeltaTime);

	// ForgiveJumpWalls.cpp
	FVector GetUp() const;
	int32 FindWallSide() const;
	FVector TraceWall() const;
	FVector PushOffWall(int32 Side);

	// ForgiveJumpPrediction.cpp
	FForgiveJumpSnapshot Save() const;
	bool Load(const FForgiveJumpSnapshot& Snapshot);
	void SaveMove(FSaved& Saved);
	void CheckFlags(const FSaved& Saved, uint8 Sent);
	void CombineMoves(FSaved& Saved, const FSaved& Older);
	void PrepareReplay(FSaved& Saved, TFunctionRef<void()> Base);
	void CatchUp();
	FForgiveJumpSnapshot SaveFor(float TimeStamp) const;
	static void Serialize(const AActor* Actor, FForgiveJumpSnapshot& Snapshot, FArchive& Ar);

	UActorComponent& Component;
	TFunction<void()> ReadSettings;
	TFunction<void()> WriteSettings = [] {};
	/** Tells of each jump on each machine, even a server to which the added component sends it. */
	FSimpleMulticastDelegate AfterJump;
	uint8 HeldFlag = 0;
	uint8 ClearedFlag = 0;
	/** Whether the owner is an AForgiveCharacter, which passes on Jump and CheckJumpInput. */
	bool bCharacterCalls = false;

	/** Made at its first use, so that class defaults have none. */
	mutable fgv_jump Handle = {};
	mutable fgv_jump_config Configured = {};
	/** The sum of the moves' times, which the server and the client agree on. */
	double Clock = 0;
	/** The world's time at the last move, or less than 0 before the first. */
	double MovedAt = -1;
	fgv_playtest Joined = {};

	FButton Button;
	TWeakObjectPtr<AController> Controller;
	bool bWasMapped = false;
	/** Whether the button went down by the character's own Jump. */
	bool bStockHeld = false;
	/** The character's bPressedJump and JumpKeyHoldTime as the last move left them. */
	bool bLeftPressed = false;
	float LeftHoldTime = 0;

	/** The current move, and the state before it. */
	FEvents Move;
	FForgiveJumpSnapshot MoveStart;
	/** A character that ends the move rising faster than this was knocked up. */
	double MostOwnRise = 0;
	/** Whether Move came in flags, and is still to be decided. */
	bool bMoveGiven = false;
	/** Whether the engine was last told that the button is down. */
	bool bShownPressed = false;

	/** The jump that the engine is about to make, and what lets it pass the engine's check. */
	bool bTaken = false;
	FForgiveJumpResult Taken;
	bool bPosingOnGround = false;
	bool bRaisedMaxCount = false;
	int32 CountAfter = 0;

	/** The server's state as it last arrived, and as of the correction that awaits its replay. */
	FForgiveJumpSnapshot Received;
	FForgiveJumpSnapshot Correction;
	float LastTimeStamp = 0;
	bool bCaughtUp = false;
	/** Whether the state is that before the next move to replay. */
	bool bRewound = false;

	// These find a call that a game's own class does not pass on.
	int32 OpenMoves = 0;
	bool bAwaitsSave = false;
	bool bAwaitsFlags = false;
	bool bComplained = false;
};
