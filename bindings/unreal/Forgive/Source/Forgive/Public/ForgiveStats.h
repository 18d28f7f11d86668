#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "ForgiveStats.generated.h"

/** What became of the presses since ResetStats. A replayed move counts in place of its first. */
USTRUCT(BlueprintType)
struct FORGIVE_API FForgiveStats
{
	GENERATED_BODY()

	/** Every press. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 Requested = 0;

	/** Consumed with no help from a window. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 Immediate = 0;

	/** Consumed later than the press. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 RescuedByBuffer = 0;

	/** Consumed after the ledge. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 RescuedByCoyote = 0;

	/** Ran out of time. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 Expired = 0;

	/** Lost their place in a full queue. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 Replaced = 0;

	/** Cancelled by a call of Cancel or Clear. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 CancelledByGame = 0;

	/** Cancelled because no mapping context had the action any more. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 CancelledByContext = 0;

	/** Cancelled because the pawn restarted or changed its controller. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 CancelledByPawn = 0;

	/** Cancelled by Drop On Release. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 CancelledByRelease = 0;

	/** Cancelled by a Dropped By tag. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 CancelledByTag = 0;

	/** Presses that no pattern took. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 Unmatched = 0;

	/** Expired shortly before they could have been consumed. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 NearMissesEarly = 0;

	/** Came shortly after coyote time ran out. */
	UPROPERTY(BlueprintReadOnly, Category = "Forgive")
	int64 NearMissesLate = 0;
};
