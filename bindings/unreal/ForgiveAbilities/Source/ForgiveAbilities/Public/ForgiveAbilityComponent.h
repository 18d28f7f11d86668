#pragma once

#include "CoreMinimal.h"
#include "ForgiveIntentComponent.h"
#include "Templates/SubclassOf.h"
#include "ForgiveAbilityComponent.generated.h"

class UAbilitySystemComponent;
class UGameplayAbility;
struct FAbilityEndedData;
struct FGameplayAbilitySpec;

/**
 * An intent component whose rules see the ability system's tags, and whose actions activate
 * abilities. The server validates each activation, and checks a cancel against its own montage.
 */
UCLASS(Blueprintable, ClassGroup = (Input), meta = (BlueprintSpawnableComponent))
class FORGIVEABILITIES_API UForgiveAbilityComponent : public UForgiveIntentComponent
{
	GENERATED_BODY()

public:
	/** The granted ability that each action activates. Other actions only call On Consumed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive")
	TMap<FGameplayTag, TSubclassOf<UGameplayAbility>> Abilities;

	/** The intent behind the ability that is activating now. It is not sent to the server. */
	UPROPERTY(Transient, BlueprintReadOnly, Category = "Forgive")
	FForgiveIntent ActivatingIntent;

	/** How far outside a window or a cancel the server may be when an activation arrives. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Forgive",
		meta = (ClampMin = "0", ForceUnits = "s"))
	float ServerWindowMargin = 0.1f;

	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType,
		FActorComponentTickFunction* ThisTickFunction) override;

protected:
	virtual bool TryExecute(const FForgiveIntent& Intent) override;
	virtual void GetOwnerTags(FGameplayTagContainer& Tags) override;

private:
	friend class UForgiveGameplayAbility;

	/** A waiting request that the ability system would not take. */
	struct FRefusal
	{
		uint64 Id = 0;
		FGameplayTag Action;
		FGameplayTagContainer Reasons;
		/** Whether an activation has failed, which the ability system reports by itself. */
		bool bReported = false;
	};

	/** What the open windows do for one ability. */
	struct FCancel
	{
		/** The ability that an open window or a move's open cancel would cut short. */
		UGameplayAbility* Victim = nullptr;
		FGameplayTagContainer Lifted;
		/** Whether the victim is a move's, whose own tags are lifted too. */
		bool bOfMove = false;
		/** On a server, the windows that its client's montage may be in. */
		FGameplayTagContainer NearWindows;
	};

	// ForgiveAbilityComponent.cpp
	virtual void AfterRelease(const FGameplayTag& Action) override;
	virtual void AfterEnd(uint64 Id, bool bExpired) override;
	virtual void AfterReset() override;
	UAbilitySystemComponent* FindAbilitySystem() const;
	FGameplayAbilitySpec* FindSpec(const FGameplayTag& Action) const;
	void Follow(UAbilitySystemComponent* System);
	bool CanActivate(const FGameplayTag& Action, FGameplayTagContainer& Reasons);
	void CheckCooldown(const FGameplayTag& Action, const UGameplayAbility& Ability);
	bool Activate(const FGameplayTag& Action);
	void Complain(const FGameplayTag& Action, const TCHAR* Advice);
	void HandleTagChanged(const FGameplayTag Tag, int32 Count);
	void HandleAbilityEnded(const FAbilityEndedData& Ended);

	// ForgiveAbilityWindows.cpp
	virtual void AfterWindowsChanged() override;
	FGameplayTagContainer FindNearWindows(const UAbilitySystemComponent& System);
	bool IsAbilityOf(int32 Id, const UGameplayAbility& Ability) const;
	bool MoveCancelsInto(const UGameplayAbility& Ability, const FGameplayTagContainer& NearWindows);
	FCancel FindCancel(const UGameplayAbility& Ability);
	void HandleAbilityActivated(UGameplayAbility* Ability);

	TWeakObjectPtr<UAbilitySystemComponent> Followed;
	/** The ability of the latest move, and when it activated, without the freezes. */
	TWeakObjectPtr<UGameplayAbility> MoveAbility;
	fgv_time MoveStart = 0;
	TArray<FRefusal> Refusals;
	/** The tags of the open windows, which the ability system has as loose tags. */
	TArray<FGameplayTag> LentTags;
	TArray<FGameplayTag> Complaints;
	bool bAskedWithWindows = false;
	bool bComplainedOfMesh = false;
};
