#pragma once

#include "CoreMinimal.h"
#include "ForgiveGameplayAbility.h"
#include "ForgiveJumpAbility.generated.h"

class AActor;

/**
 * Presses the avatar's Forgive jump, whichever way it has it, and ends when its input is released.
 * It commits when the jump is made. Cancelling it clears a press that is still waiting.
 */
UCLASS(Blueprintable)
class FORGIVEABILITIES_API UForgiveJumpAbility : public UForgiveGameplayAbility
{
	GENERATED_BODY()

public:
	UForgiveJumpAbility(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual bool CanActivateAbility(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayTagContainer* SourceTags = nullptr,
		const FGameplayTagContainer* TargetTags = nullptr,
		FGameplayTagContainer* OptionalRelevantTags = nullptr) const override;
	virtual void InputReleased(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayAbilityActivationInfo ActivationInfo) override;

protected:
	virtual void ActivateAbility(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayAbilityActivationInfo ActivationInfo,
		const FGameplayEventData* TriggerEventData) override;
	virtual void EndAbility(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayAbilityActivationInfo ActivationInfo, bool bReplicateEndAbility,
		bool bWasCancelled) override;

private:
	void ForgetCost();
	void HandleJump();

	TWeakObjectPtr<AActor> OwedBy;
	bool bPressing = false;
	mutable bool bComplained = false;
};
