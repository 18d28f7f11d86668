#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "GameplayTagContainer.h"
#include "ForgiveActionSet.generated.h"

class FDataValidationContext;
class UAnimMontage;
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

/** How patterns read the buttons and the stick. The times are the player's, and never dilate. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveControlsConfig
{
	GENERATED_BODY()

	/** The longest time from one step of a pattern to the next. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Gap = 0.2f;

	/** The longest time from the first press of a chord to its last. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Chord = 0.05f;

	/** A chord's first press acts at once, and the chord cancels the move that it started. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls")
	bool bChordsCancel = false;

	/** How long a button is down when it becomes a hold, and can no longer be a tap. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Hold = 0.25f;

	/** How long a direction is held to make a charge. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Charge = 0.75f;

	/** A button that is down again within this long has only bounced, and stays held. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Debounce = 0.0f;

	/** The stick gives a direction from this far out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ClampMax = "1"))
	float StickOn = 0.5f;

	/** It is neutral again below this, which must not be above Stick On. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ClampMax = "1"))
	float StickOff = 0.4f;

	/** An axis of the stick turns on at this share of the other axis. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ClampMax = "1"))
	float SlopeOn = 0.52f;

	/** It turns off below this share, which must not be above Slope On. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Controls",
		meta = (ClampMin = "0", ClampMax = "1"))
	float SlopeOff = 0.315f;
};

/** A span of a move in which other actions may cut it short. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveCancelConfig
{
	GENERATED_BODY()

	/** The actions that it lets in. A tag also stands for its children. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cancel")
	FGameplayTagContainer Into;

	/** When it opens, from the start of the move. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cancel",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Start = 0.0f;

	/** When it closes, which may be after the move. 0 is the move's end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cancel",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float End = 0.0f;

	/** All of these must be on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cancel")
	FGameplayTagContainer Needs;
};

/** The rules of one action. A tag in a rule also matches its children. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveActionConfig
{
	GENERATED_BODY()

	/** The action's name in calls and events, such as Action.Dodge. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Action")
	FGameplayTag Action;

	/** Requests it. Of the actions that share one, a press gives the first that is legal. */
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

	/** It makes the action a move, which other moves wait for. 0 takes its montage's length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Move",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Length = 0.0f;

	/** What may cut it short, or follow it in a chain. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Move")
	TArray<FForgiveCancelConfig> Cancels;

	/** It comes out only through a cancel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Move")
	bool bFollowUp = false;

	/** How long it is illegal after it is consumed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Move",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float Cooldown = 0.0f;

	/** A press that could be this action never gives a lesser one instead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Move")
	bool bNoFallback = false;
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

	/** Tags that go off whenever a move starts, such as State.Hit. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Moves")
	FGameplayTagContainer MoveTags;

	/** The montage that you play for each move. The move ends when its montage does. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Moves")
	TMap<FGameplayTag, TObjectPtr<UAnimMontage>> Montages;

	/** Up to 28 buttons for the actions' Patterns. */
	UPROPERTY(
		EditAnywhere, BlueprintReadOnly, Category = "Patterns", meta = (TitleProperty = "Name"))
	TArray<FForgiveButtonConfig> Buttons;

	/** The Axis2D action that gives patterns their directions, with right and up positive. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patterns")
	TObjectPtr<UInputAction> Stick = nullptr;

	/** How patterns read the buttons and the stick. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Patterns")
	FForgiveControlsConfig Controls;

	/** The text of a rules file, in place of Actions, Queues, Move Tags and Controls. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Rules File", meta = (MultiLine = "true"))
	FString Rules;

	/** The file that Reload Rules reads, from the project's folder, such as Config/Hero.toml. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Rules File")
	FString RulesFile;

	/** Copies Rules File into Rules. A game that is playing in the editor takes them at once. */
	UFUNCTION(CallInEditor, Category = "Rules File")
	void ReloadRules();

#if WITH_EDITOR
	virtual EDataValidationResult IsDataValid(FDataValidationContext& Context) const override;
#endif
};
