#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "GameplayTagContainer.h"
#include "ForgiveActionSet.generated.h"

class FDataValidationContext;
class UInputAction;

/** Which request a full queue keeps. */
UENUM(BlueprintType)
enum class EForgiveWhenFull : uint8
{
	NewestWins,
	OldestWins,
	/** In a shared queue, the request whose action has the lowest Priority is replaced. */
	PriorityWins,
};

/** When an intent's value, direction and target are taken. */
UENUM(BlueprintType)
enum class EForgiveSample : uint8
{
	AtPress,
	AtExecution,
};

/** A queue that several actions share. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveQueueConfig
{
	GENERATED_BODY()

	/** What the actions call it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Queue")
	FName Name;

	/** How many requests can wait. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Queue",
		meta = (ClampMin = "1", ClampMax = "64"))
	int32 Depth = 1;

	/** Which is kept when Depth requests are waiting. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Queue")
	EForgiveWhenFull WhenFull = EForgiveWhenFull::PriorityWins;

	/** Only the oldest request can be consumed, whatever the priorities. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Queue")
	bool bInOrder = false;
};

/** A button that patterns can name. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveButtonConfig
{
	GENERATED_BODY()

	/** What patterns call it: a letter, and then letters, digits and _. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Button")
	FName Name;

	/** The button is down while this triggers, so leave its Triggers empty. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Button")
	TObjectPtr<UInputAction> InputAction = nullptr;
};

/** The rules of one action. A tag in a rule also matches its children. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveActionConfig
{
	GENERATED_BODY()

	/** The action's name in calls and events, such as Action.Dodge. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	FGameplayTag Action;

	/** Requests the action when it triggers. Without one, call Request yourself. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	TObjectPtr<UInputAction> InputAction = nullptr;

	/** How long a request waits to become legal. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Window = 0.1f;

	/** How long, from the press, holding the button keeps the request alive. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float HoldLimit = 0.0f;

	/** Of the legal requests, the highest priority goes first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	int32 Priority = 0;

	/** When the value, direction and target are taken. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	EForgiveSample Sample = EForgiveSample::AtPress;

	/** Releasing the button cancels the request. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	bool bDropOnRelease = false;

	/** Requests keep ageing during a freeze. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	bool bRunsInFreeze = false;

	/** How many requests can wait. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Queue",
		meta = (ClampMin = "1", ClampMax = "64"))
	int32 Depth = 1;

	/** Which is kept when Depth requests are waiting. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Queue")
	EForgiveWhenFull WhenFull = EForgiveWhenFull::NewestWins;

	/** One of the set's Queues, whose depth and policy then apply instead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Queue")
	FName Queue;

	/** All of these must be on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tags")
	FGameplayTagContainer Needs;

	/** While any of these is on, the request waits. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tags")
	FGameplayTagContainer BlockedBy;

	/** While any of these is on, the Cancellable tags do not block. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tags")
	FGameplayTagContainer CancelWindows;

	/** The tags of Blocked By that a cancel window lifts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tags")
	FGameplayTagContainer Cancellable;

	/** Any of these cancels the waiting requests, and refuses new ones. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tags")
	FGameplayTagContainer DroppedBy;

	/**
	 * What the player does for it, in place of its Input Action: "66", "236 Punch" or
	 * "[Guard:500ms]". A word is one of the set's Buttons, and a digit is a direction of its Stick.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	TArray<FString> Patterns;
};

/** The actions that a ForgiveIntentComponent buffers. */
UCLASS(BlueprintType)
class FORGIVE_API UForgiveActionSet : public UDataAsset
{
	GENERATED_BODY()

public:
	/** Up to 256 actions, whose rules use up to 64 different tags. */
	UPROPERTY(
		EditAnywhere, BlueprintReadOnly, Category = "Forgive", meta = (TitleProperty = "Action"))
	TArray<FForgiveActionConfig> Actions;

	/** Queues for actions to share. */
	UPROPERTY(
		EditAnywhere, BlueprintReadOnly, Category = "Forgive", meta = (TitleProperty = "Name"))
	TArray<FForgiveQueueConfig> Queues;

	/** Up to 28 buttons for the actions' Patterns. */
	UPROPERTY(
		EditAnywhere, BlueprintReadOnly, Category = "Patterns", meta = (TitleProperty = "Name"))
	TArray<FForgiveButtonConfig> Buttons;

	/** The Axis2D action that gives patterns their directions, with right and up positive. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patterns")
	TObjectPtr<UInputAction> Stick = nullptr;

#if WITH_EDITOR
	virtual EDataValidationResult IsDataValid(FDataValidationContext& Context) const override;
#endif
};
