#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "ForgiveJump.h"
#include "ForgiveJumpComponent.generated.h"

class AController;
class APawn;
class UInputAction;

/**
 * Adds a jump buffer to any character, whatever its movement class. It runs where the input is.
 * Coyote time and wall jumps work only with authority: alone, as a listen server's host, for AI.
 */
UCLASS(Blueprintable, ClassGroup = (Input), meta = (BlueprintSpawnableComponent))
class FORGIVE_API UForgiveJumpComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UForgiveJumpComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** How long a press waits until a jump is possible. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float BufferWindow = 0.1f;

	/** How long after the ledge a jump is allowed. A predicted client has none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float CoyoteWindow = 0.1f;

	/** Jumps from walls. A predicted client has none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive")
	FForgiveWallJumpConfig WallJump;

	/**
	 * The waiting press is cleared when no mapping context has a key for this any more. Binding it
	 * stays your job.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive")
	TObjectPtr<UInputAction> JumpInputAction = nullptr;

	/** A jump was made, on the machine that has the input. It comes after the move. */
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

	/** While the function returns false, a press waits. */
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
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType,
		FActorComponentTickFunction* ThisTickFunction) override;

private:
	friend struct FForgiveJump;

	void AdjustJump();
	void FinishMove(bool bMoved);

	UFUNCTION()
	void HandleMovementUpdated(float DeltaSeconds, FVector OldLocation, FVector OldVelocity);

	UFUNCTION()
	void HandleControllerChanged(
		APawn* Pawn, AController* OldController, AController* NewController);

	FForgiveJump ForgiveJump{*this, 0, 0};
	float MoveTime = 0;
	bool bWorking = false;
	bool bReplayDue = false;
	bool bWasJumping = false;
	bool bWarned = false;
};
