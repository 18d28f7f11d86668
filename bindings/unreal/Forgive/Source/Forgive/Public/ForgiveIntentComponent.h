#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Engine/EngineTypes.h"
#include "ForgiveStats.h"
#include "ForgiveWhy.h"
#include "GameplayTagContainer.h"
#include "TimerManager.h"
#include "forgive.h"
#include "ForgiveIntentComponent.generated.h"

class AActor;
class ACharacter;
class AController;
class APawn;
class UAnimInstance;
class UAnimMontage;
class UAnimSequenceBase;
class UEnhancedInputComponent;
class UEnhancedInputLocalPlayerSubsystem;
class UForgiveActionSet;
class UForgiveWindowNotifyState;
class UInputAction;
class UInputComponent;
class USkeletalMeshComponent;
struct FForgiveActionConfig;
struct FForgiveRules;
struct FInputActionValue;

/** A request that has become legal. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveIntent
{
	GENERATED_BODY()

	/** The requested action. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	FGameplayTag Action;

	/** Seconds since the press. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	float Waited = 0.0f;

	/** Whether the button is still down. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	bool bHeld = false;

	/** The magnitude of the input, such as how far a trigger was pulled. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	float Value = 0.0f;

	/** The direction from SetAim, or else the pawn's movement input. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	FVector Direction = FVector::ZeroVector;

	/** The target from SetAim. It is null if that actor has been destroyed. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	TObjectPtr<AActor> Target = nullptr;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FForgiveIntentEvent, const FForgiveIntent&, Intent);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FForgiveActionEvent, FGameplayTag, Action);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(
	FForgiveLostEvent, FGameplayTag, Action, const FForgiveWhy&, Why);

/** Holds a pawn's presses until its tags make them legal. It replicates nothing. */
UCLASS(Blueprintable, ClassGroup = (Input), meta = (BlueprintSpawnableComponent))
class FORGIVE_API UForgiveIntentComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UForgiveIntentComponent(
		const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** Whether forward, in patterns, is left on the screen. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive")
	bool bFacingLeft = false;

	/** A request has become legal: do the action now, and set the tags that it causes. */
	UPROPERTY(BlueprintAssignable, Category = "Forgive")
	FForgiveIntentEvent OnConsumed;

	/** A request ran out of time. */
	UPROPERTY(BlueprintAssignable, Category = "Forgive")
	FForgiveActionEvent OnExpired;

	/** A request ended unused. It comes once the cause is final, up to 0.2 s later. */
	UPROPERTY(BlueprintAssignable, Category = "Forgive")
	FForgiveLostEvent OnLost;

	/** Changes the actions. The waiting requests and the telemetry go, and the tags stay. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void SetActionSet(UForgiveActionSet* NewActionSet);

	/** Records a press, as the action's Input Action does. A legal one is consumed at once. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void Request(FGameplayTag Action, float Value = 1.0f);

	/** Records that the action's button went up. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void Release(FGameplayTag Action);

	/** Consumes what is legal now. Call it after a change that no tag shows, such as more mana. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void TryConsume();

	/** Whether a request for the action is waiting. */
	UFUNCTION(BlueprintPure, Category = "Forgive")
	bool IsPending(FGameplayTag Action) const;

	/** Why the action's request waits, or why its latest was lost. False if it was consumed. */
	UFUNCTION(BlueprintPure, Category = "Forgive")
	bool Explain(FGameplayTag Action, FForgiveWhy& Why) const;

	/** Why one of the action's Patterns did or did not come out. False if no input was near it. */
	UFUNCTION(BlueprintPure, Category = "Forgive")
	bool ExplainPattern(FGameplayTag Action, FForgiveWhy& Why, int32 Index = 0) const;

	/** Cancels the action's requests. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void Cancel(FGameplayTag Action);

	/** Cancels every request, as for a pause menu. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void Clear();

	/** Hit-stop: requests, moves, cooldowns and timed tags are paused. 0 thaws. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void FreezeFor(float Seconds);

	/** Sets what intents carry. A zero direction stands for the pawn's movement input. */
	UFUNCTION(BlueprintCallable, Category = "Forgive")
	void SetAim(FVector Direction, AActor* Target);

	/** The move that is running, or no tag. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Moves")
	FGameplayTag GetMove();

	/** Cuts the running move short and breaks its chain, as for a blow or a landing. */
	UFUNCTION(BlueprintCallable, Category = "Forgive|Moves")
	void EndMove();

	/** The seconds that are left of the action's Cooldown. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Moves")
	float GetCooldownLeft(FGameplayTag Action);

	/** Turns a tag on or off. What this makes legal is consumed at the end of the frame. */
	UFUNCTION(BlueprintCallable, Category = "Forgive|Tags")
	void SetTag(FGameplayTag Tag, bool bOn);

	/** Turns a tag on for a time, as for a cooldown. The latest call sets the end. */
	UFUNCTION(BlueprintCallable, Category = "Forgive|Tags")
	void SetTagFor(FGameplayTag Tag, float Seconds);

	/** Whether the tag or a child of it is on, whatever turned it on. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Tags")
	bool HasTag(FGameplayTag Tag);

	/** Seconds until HasTag turns false by itself, for a cooldown's display. 0 if it is off or
	 * endless. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Tags")
	float GetTagTimeLeft(FGameplayTag Tag);

	/** What became of the presses. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Telemetry")
	FForgiveStats GetStats() const;

	/** Zeroes the telemetry. */
	UFUNCTION(BlueprintCallable, Category = "Forgive|Telemetry")
	void ResetStats();

	/** The window that would have saved this share of the early presses, or 0 before the first. */
	UFUNCTION(BlueprintPure, Category = "Forgive|Telemetry")
	float SuggestWindow(float Share = 0.95f) const;

	/** The library's object, for its getters. It is null outside play, and counts microseconds. */
	fgv_intents GetHandle() const { return Intents; }

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType,
		FActorComponentTickFunction* ThisTickFunction) override;

protected:
	/** The actions to buffer. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Forgive")
	TObjectPtr<UForgiveActionSet> ActionSet;

	/** Tries a legal intent before OnConsumed. False leaves it waiting for the next change. */
	virtual bool TryExecute(const FForgiveIntent&) { return true; }

	/** Gives the tags that another system keeps. Call NotifyChanged when they change. */
	virtual void GetOwnerTags(FGameplayTagContainer&) {}

	/** Takes in the tags now, and consumes what is legal at the end of the frame. */
	void NotifyChanged();

private:
	friend class UForgiveAbilityComponent;
	friend class UForgiveWindowNotifyState;
	friend struct FForgiveIntentDisplay;
	friend struct FForgiveRules;

	struct FAction
	{
		FGameplayTag Name;
		TWeakObjectPtr<UInputAction> Input;
		float Value = 0;
		/** Whether its input has started, and has not yet made its one request. */
		bool bArmed = false;
		bool bMapped = false;
		/** Whether the patterns' reader, or an earlier action on its input, makes its requests. */
		bool bRouted = false;
		/** The buttons whose release its consumed pattern still awaits. */
		uint32 HeldBy = 0;
		/** Which of its Patterns are bound. */
		TArray<int32> Patterns;
		FGameplayTagContainer CancelWindows;
		FGameplayTagContainer Cancellable;
	};

	/** A button or the stick, for patterns. */
	struct FControl
	{
		TWeakObjectPtr<UInputAction> Input;
		/** The button's bit in a sample, or 0 for the stick. */
		uint32 Bit = 0;
		bool bArmed = false;
		/** Whether it has been pressed since the input was bound. */
		bool bLive = false;
		bool bMapped = false;
	};

	struct FTimedTag
	{
		FGameplayTag Tag;
		fgv_time OffAt = 0;
		bool bPausesInFreeze = false;
	};

	struct FWindow
	{
		TWeakObjectPtr<UForgiveWindowNotifyState> Notify;
		TWeakObjectPtr<USkeletalMeshComponent> Mesh;
		TWeakObjectPtr<UAnimSequenceBase> Animation;
		FGameplayTag Tag;
	};

	// For UForgiveAbilityComponent.
	virtual void AfterRelease(const FGameplayTag&) {}
	virtual void AfterEnd(uint64, bool) {}
	virtual void AfterReset() {}
	virtual void AfterWindowsChanged() {}

	// ForgiveIntentSetUp.cpp
	void CreateIntents();
	void DestroyIntents();
	void TakeRules(const FForgiveRules& Rules);
	void ReloadRules();
	void ReportFaults(const FForgiveRules& Rules) const;

	// ForgiveIntentComponent.cpp
	fgv_time Now();
	fgv_time GetUnfrozenTime();
	void MoveClock();
	int32 FindAction(const FGameplayTag& Action) const;
	bool GetActionId(const FGameplayTag& Action, uint32& Id) const;
	size_t CountPending() const;
	bool IsReplaying() const;
	bool ConsumeNext();
	bool TryRequest(fgv_intent Listed);
	void SetWakeTimer();
	void ClearWakeTimer();

	// ForgiveIntentMoves.cpp
	fgv_action_config GetRules(int32 Id) const;
	void AfterCommit(const fgv_intent& Intent);
	void FollowMontage();
	UFUNCTION()
	void HandleMontageEnded(UAnimMontage* Montage, bool bInterrupted);

	// ForgiveIntentReports.cpp
	fgv_payload MakePayload(float Value);
	FForgiveIntent MakeIntent(const fgv_intent& Intent);
	FForgiveWhy Describe(const fgv_why& Found) const;
	void ReportExpired();
	void ReportLosses();

	// ForgiveIntentTags.cpp
	void SetTagUntil(const FGameplayTag& Tag, fgv_time OffAt);
	FGameplayTagContainer GetUntimedTags();
	fgv_time GetOffAt(const FGameplayTag& Tag, const FGameplayTagContainer& Untimed) const;
	bool IsInMask(const FGameplayTag& Tag, uint64 Mask) const;
	void SendTags();
	void ForgetMoveTags();
	void ReadGround();

	UFUNCTION()
	void HandleMovementModeChanged(
		ACharacter* Character, EMovementMode PrevMovementMode, uint8 PreviousCustomMode);

	// ForgiveIntentWindows.cpp
	static FGameplayTagContainer FindWindows(
		const UAnimInstance* Instance, const UAnimMontage* Montage, float Margin);
	void KeepWindow(UForgiveWindowNotifyState* Notify, USkeletalMeshComponent* Mesh,
		UAnimSequenceBase* Animation);
	void OpenWindow(UForgiveWindowNotifyState* Notify, USkeletalMeshComponent* Mesh,
		UAnimSequenceBase* Animation);
	void CloseWindow(const UForgiveWindowNotifyState* Notify, const USkeletalMeshComponent* Mesh);

	UFUNCTION()
	void HandleMontageBlendingOut(UAnimMontage* Montage, bool bInterrupted);

	// ForgiveIntentInput.cpp
	void BindInput();
	void UnbindInput();
	void HandleStarted(FGameplayTag Action);
	void HandleTriggered(const FInputActionValue& Value, FGameplayTag Action);
	void HandleEnded(FGameplayTag Action);

	UFUNCTION()
	void HandleControllerChanged(
		APawn* Pawn, AController* OldController, AController* NewController);

	UFUNCTION()
	void HandleRestarted(APawn* Pawn);

	UFUNCTION()
	void HandleMappingsRebuilt();

	// ForgiveIntentPatterns.cpp
	void BindControls(UEnhancedInputComponent& Input);
	void UnbindControls();
	void HandleControlStarted(int32 Index);
	void HandleControlTriggered(const FInputActionValue& Value, int32 Index);
	void FollowControlMappings();
	void FeedSample();

	fgv_intents Intents = {};
	/** By the library's action id. */
	TArray<FAction> Actions;
	/** By the library's tag bit. */
	TArray<FGameplayTag> RuleTags;
	/** When each goes off, as the library was last told. */
	TArray<fgv_time> SentOffAt;
	fgv_intents_config IntentsConfig = {};
	/** The text that the rules are from. */
	FString LoadedRules;
	TArray<FTimedTag> GameTags;
	TArray<FWindow> OpenWindows;
	bool bGrounded = false;

	/** The running move's montage, if it has stopped since the library was last asked. */
	TWeakObjectPtr<UAnimMontage> StoppedMontage;
	bool bMontageInterrupted = false;

	FVector AimDirection = FVector::ZeroVector;
	TWeakObjectPtr<AActor> AimTarget;
	/** The targets of the waiting requests, whose payloads hold an index plus 1. */
	TArray<TWeakObjectPtr<AActor>> Targets;

	TWeakObjectPtr<UEnhancedInputComponent> BoundInput;
	TWeakObjectPtr<UEnhancedInputLocalPlayerSubsystem> BoundSubsystem;
	TWeakObjectPtr<UInputComponent> SeenInput;

	/** Empty unless the set has patterns. */
	TArray<FControl> Controls;
	/** What has triggered since the last feed. */
	fgv_sample NextSample = {};
	/** The buttons of the last feed. */
	uint32 LastDown = 0;
	/** The magnitude of the latest press of a button. */
	float PressValue = 1;
	TWeakObjectPtr<AController> TicksAfter;

	double Clock = 0;
	double LastWorldTime = 0;
	fgv_time ThawAt = 0;
	/** How much of Clock has been frozen. */
	fgv_time FrozenTime = 0;
	FTimerHandle WakeTimer;
	/** The owner's time dilation when the timer was set. */
	float WakeDilation = 1;
	/** The id of the request that TryExecute is asked about. */
	uint64 TriedId = 0;
	fgv_playtest JoinedPlaytest = {};
	bool bEverRequested = false;
	bool bWakingSoon = false;
	bool bConsuming = false;
};
