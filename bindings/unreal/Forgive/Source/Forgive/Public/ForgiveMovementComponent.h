#pragma once

#include "CoreMinimal.h"
#include "ForgiveJump.h"
#include "ForgivePrediction.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "ForgiveMovementComponent.generated.h"

class UInputAction;

/** Character movement with a predicted jump buffer, coyote time and wall jumps. */
UCLASS()
class FORGIVE_API UForgiveMovementComponent : public UCharacterMovementComponent
{
	GENERATED_BODY()

public:
	UForgiveMovementComponent(
		const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	virtual ~UForgiveMovementComponent() override;

	/** How long a press waits to jump. Keep it equal on the server and the client. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float BufferWindow = 0.1f;

	/** How long after the ledge a jump is allowed. Keep it equal on the server and the client. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float CoyoteWindow = 0.1f;

	/** Jumps from walls. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive")
	FForgiveWallJumpConfig WallJump;

	/**
	 * The waiting press is cleared when no mapping context has a key for this any more. Binding it
	 * stays your job.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive")
	TObjectPtr<UInputAction> JumpInputAction = nullptr;

	/** A jump was made, on the owning client or the server. A replay does not call it. */
	UPROPERTY(BlueprintAssignable, Category = "Forgive")
	FForgiveJumpEvent OnJumpConsumed;

	/** A press did not become a jump. It comes once the cause is final, up to 0.2 s later. */
	UPROPERTY(BlueprintAssignable, Category = "Forgive")
	FForgiveJumpLostEvent OnJumpLost;

	/** The button went down. Calls in consecutive frames are one press. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void PressJump() { ForgiveJump.PressJump(); }

	/** The button went up. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void ReleaseJump() { ForgiveJump.ReleaseJump(); }

	/** Whether a press could become a jump. Call this where you would call Can Jump before Jump. */
	UFUNCTION(BlueprintPure, Category = "Forgive")
	bool CanRequestJump() const { return ForgiveJump.CanRequestJump(); }

	/** While the function returns false, a press waits. Set it on the server and the client. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void SetJumpCondition(FForgiveJumpCondition Condition)
	{
		ForgiveJump.SetJumpCondition(Condition);
	}

	/** Whether a press is waiting until a jump is possible. */
	UFUNCTION(BlueprintPure, Category = "Forgive")
	bool IsJumpPending() const { return ForgiveJump.IsJumpPending(); }

	/** Whether coyote time was running at the start of the last move. */
	UFUNCTION(BlueprintPure, Category = "Forgive")
	bool IsInCoyote() const { return ForgiveJump.IsInCoyote(); }

	/** Cancels the waiting press. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void ClearJump() { ForgiveJump.ClearJump(); }

	/** For a menu: drops the presses while it is on, and the one that turns it off. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void SetIgnoring(bool bIgnoring) { ForgiveJump.SetIgnoring(bIgnoring); }

	/** Ends coyote time, and leaves none after the next move, as a knock-up does. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void RevokeCoyote() { ForgiveJump.RevokeCoyote(); }

	/** Why the press is waiting, or why the latest was lost. False if the latest was a jump. */
	UFUNCTION(BlueprintPure, Category = "Forgive")
	bool Explain(FForgiveWhy& Why) const { return ForgiveJump.Explain(Why); }

	/** What became of the presses on this machine. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Telemetry")
	FForgiveStats GetStats() const { return ForgiveJump.GetStats(); }

	/** Zeroes the telemetry. */
	UFUNCTION(BlueprintCallable, Category = "Forgive|Telemetry")
	void ResetStats() { ForgiveJump.ResetStats(); }

	/** The window that would have saved this share of the early presses, or 0 before the first. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Telemetry")
	float SuggestBufferWindow(float Share = 0.95f) const
	{
		return ForgiveJump.SuggestBufferWindow(Share);
	}

	/** The window that would have saved this share of the late presses, or 0 before the first. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Telemetry")
	float SuggestCoyoteWindow(float Share = 0.95f) const
	{
		return ForgiveJump.SuggestCoyoteWindow(Share);
	}

	/** The library's object, for its getters. Its clock is in microseconds. */
	fgv_jump GetHandle() const { return ForgiveJump.GetHandle(); }

	virtual void BeginPlay() override;
	virtual bool IsFalling() const override;
	virtual bool IsMovingOnGround() const override;
	virtual void SetMovementMode(EMovementMode NewMovementMode, uint8 NewCustomMode = 0) override;
	virtual bool HandlePendingLaunch() override;
	virtual FNetworkPredictionData_Client* GetPredictionData_Client() const override;
	virtual void ClientHandleMoveResponse(
		const FCharacterMoveResponseDataContainer& MoveResponse) override;

protected:
	/**
	 * Return true just above the ground, and a press waits for it instead of spending an air jump.
	 * It runs in predicted moves, so it must answer alike on the server and the client.
	 */
	virtual bool IsLandingSoon() const { return false; }

	virtual void ControlledCharacterMove(const FVector& InputVector, float DeltaSeconds) override;
	virtual void PerformMovement(float DeltaTime) override;
	virtual void MoveAutonomous(float ClientTimeStamp, float DeltaTime, uint8 CompressedFlags,
		const FVector& NewAccel) override;
	virtual void UpdateFromCompressedFlags(uint8 Flags) override;

private:
	friend class AForgiveCharacter;
	friend struct FForgiveJump;

	void AdjustJump();

	FForgiveJump ForgiveJump{
		*this, FSavedMove_Character::FLAG_Custom_3, FSavedMove_Character::FLAG_Custom_2};
	FForgiveMoveResponse ForgiveResponse;
};
