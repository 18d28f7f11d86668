#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "UObject/ObjectMacros.h"
#include "ForgiveWhy.generated.h"

/** Why a press waits or was lost. Each has the value and the meaning of its FGV_CAUSE constant. */
UENUM(BlueprintType)
enum class EForgiveCause : uint8
{
	None = 0,
	// BEGIN GENERATED unreal Cause
	Blocked = 1,
	Needs = 2,
	Airborne = 3,
	Early = 4,
	LateForGround = 5,
	LateForWall = 6,
	NotAsked = 7,
	Frozen = 8,
	Revoked = 9,
	TakeoffGuard = 10,
	NoJumpsLeft = 11,
	LandingSoon = 12,
	Queued = 13,
	Replaced = 14,
	Dropped = 15,
	Released = 16,
	Cancelled = 17,
	Refused = 18,
	Stale = 19,
	NotDue = 20,
	BeforeCancel = 21,
	AfterCancel = 22,
	NoCancel = 23,
	CancelNeeds = 24,
	Cooldown = 25,
	FollowUp = 26,
	Destroyed = 27,
	Undone = 28,
	Matched = 32,
	Waiting = 33,
	Late = 34,
	Short = 35,
	Slow = 36,
	Interrupted = 37,
	Missing = 38,
	Off = 39,
	Outranked = 40,
	Spent = 41,
	// END GENERATED
};

/** An explanation. Each member after Text is empty unless it applies. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveWhy
{
	GENERATED_BODY()

	/** Compare this and not the text, which later releases may reword. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	EForgiveCause Cause = EForgiveCause::None;

	/** An English sentence, such as "The press came 17 ms after coyote time." */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	FString Text;

	/** By how many seconds the timing missed. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	float By = 0.0f;

	/** The tags at fault. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	FGameplayTagContainer Tags;

	/** The action that got in the way. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	FGameplayTag OtherAction;

	/** The step of a pattern that it is about, from 1. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int32 Step = 0;
};
