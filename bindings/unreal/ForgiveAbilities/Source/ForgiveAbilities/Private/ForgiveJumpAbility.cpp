// Only the machine that has the input presses. A server gets the press with the client's moves.

#include "ForgiveJumpAbility.h"

#include "ForgiveAbilitiesLog.h"
#include "ForgiveJump.h"
#include "GameFramework/Actor.h"

static FForgiveJump* FindAvatarsJump(const FGameplayAbilityActorInfo* ActorInfo)
{
	return ActorInfo ? FForgiveJump::Find(ActorInfo->AvatarActor.Get()) : nullptr;
}

UForgiveJumpAbility::UForgiveJumpAbility(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	NetExecutionPolicy = EGameplayAbilityNetExecutionPolicy::LocalPredicted;
	// An AI or a Blueprint may activate it again with no release in between.
	bRetriggerInstancedAbility = true;
}

bool UForgiveJumpAbility::CanActivateAbility(const FGameplayAbilitySpecHandle Handle,
	const FGameplayAbilityActorInfo* ActorInfo, const FGameplayTagContainer* SourceTags,
	const FGameplayTagContainer* TargetTags, FGameplayTagContainer* OptionalRelevantTags) const
{
	if (!ActorInfo ||
		!Super::CanActivateAbility(Handle, ActorInfo, SourceTags, TargetTags, OptionalRelevantTags))
	{
		return false;
	}
	const FForgiveJump* Jump = FindAvatarsJump(ActorInfo);
	if (!Jump && !bComplained)
	{
		bComplained = true;
		UE_LOG(LogForgiveAbilities, Error,
			TEXT("%s cannot use the ForgiveJumpAbility: give the character a "
				 "ForgiveMovementComponent, a ForgiveJumpComponent or an FForgiveJump."),
			*GetNameSafe(ActorInfo->AvatarActor.Get()));
	}
	// A server's copy of the character is not yet where the client pressed.
	return Jump && (!ActorInfo->IsLocallyControlled() || Jump->CanRequestJump());
}

void UForgiveJumpAbility::ActivateAbility(const FGameplayAbilitySpecHandle Handle,
	const FGameplayAbilityActorInfo* ActorInfo, const FGameplayAbilityActivationInfo ActivationInfo,
	const FGameplayEventData*)
{
	FForgiveJump* Jump = FindAvatarsJump(ActorInfo);
	if (!Jump)
	{
		EndAbility(Handle, ActorInfo, ActivationInfo, true, true);
		return;
	}
	// A tap ends the ability before its jump is made, so the cost stays owed after that.
	ForgetCost();
	OwedBy = ActorInfo->AvatarActor;
	Jump->AfterJump.AddUObject(this, &ThisClass::HandleJump);
	if (ActorInfo->IsLocallyControlled())
	{
		bPressing = true;
		Jump->PressJump();
	}
}

void UForgiveJumpAbility::ForgetCost()
{
	if (FForgiveJump* Jump = FForgiveJump::Find(OwedBy.Get()))
	{
		Jump->AfterJump.RemoveAll(this);
	}
}

void UForgiveJumpAbility::HandleJump()
{
	ForgetCost();
	const FGameplayAbilityActorInfo* ActorInfo = GetCurrentActorInfo();
	if (ActorInfo && ActorInfo->AvatarActor == OwedBy)
	{
		CommitAbility(GetCurrentAbilitySpecHandle(), ActorInfo, GetCurrentActivationInfo());
	}
}

void UForgiveJumpAbility::InputReleased(const FGameplayAbilitySpecHandle Handle,
	const FGameplayAbilityActorInfo* ActorInfo, const FGameplayAbilityActivationInfo ActivationInfo)
{
	EndAbility(Handle, ActorInfo, ActivationInfo, true, false);
}

void UForgiveJumpAbility::EndAbility(const FGameplayAbilitySpecHandle Handle,
	const FGameplayAbilityActorInfo* ActorInfo, const FGameplayAbilityActivationInfo ActivationInfo,
	bool bReplicateEndAbility, bool bWasCancelled)
{
	FForgiveJump* Jump = bPressing ? FindAvatarsJump(ActorInfo) : nullptr;
	bPressing = false;
	if (Jump)
	{
		if (bWasCancelled)
		{
			Jump->ClearJump();
			ForgetCost();
		}
		Jump->ReleaseJump();
	}
	Super::EndAbility(Handle, ActorInfo, ActivationInfo, bReplicateEndAbility, bWasCancelled);
}
