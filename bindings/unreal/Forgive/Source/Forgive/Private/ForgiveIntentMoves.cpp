// The running move, and the montage that it ends with.

#include "ForgiveIntentComponent.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Components/SkeletalMeshComponent.h"
#include "ForgiveActionSet.h"
#include "ForgiveConvert.h"
#include "ForgiveLog.h"
#include "GameFramework/Actor.h"

static TArray<UAnimInstance*> FindForgiveAnimators(const AActor& Actor)
{
	TArray<USkeletalMeshComponent*> Meshes;
	Actor.GetComponents(Meshes);
	TArray<UAnimInstance*> Instances;
	for (const USkeletalMeshComponent* Mesh : Meshes)
	{
		if (UAnimInstance* Instance = Mesh->GetAnimInstance())
		{
			Instances.Add(Instance);
		}
	}
	return Instances;
}

FGameplayTag UForgiveIntentComponent::GetMove()
{
	if (Intents.id == 0)
	{
		return FGameplayTag();
	}
	MoveClock();
	fgv_move Move = {};
	return fgv_intents_get_move(Intents, &Move) == FGV_OK
		? Actions[static_cast<int32>(Move.action)].Name
		: FGameplayTag();
}

void UForgiveIntentComponent::EndMove()
{
	if (Intents.id != 0)
	{
		fgv_intents_end_move(Intents, Now());
		ForgetMoveTags();
		NotifyChanged();
	}
}

float UForgiveIntentComponent::GetCooldownLeft(FGameplayTag Action)
{
	uint32 Id = 0;
	fgv_time Left = 0;
	if (GetActionId(Action, Id))
	{
		MoveClock();
		fgv_intents_get_cooldown_left(Intents, Id, &Left);
	}
	return ForgiveConvert::ToSeconds(Left);
}

/** All zeros for an action that a reload has taken away. */
fgv_action_config UForgiveIntentComponent::GetRules(int32 Id) const
{
	FForgiveErrorTrap Trap;
	fgv_action_config Rules = {};
	fgv_intents_get_action_config(Intents, static_cast<uint32>(Id), &Rules, sizeof Rules);
	return Rules;
}

void UForgiveIntentComponent::AfterCommit(const fgv_intent& Intent)
{
	FAction& Action = Actions[static_cast<int32>(Intent.action)];
	if (Intent.held != 0 && !Action.Patterns.IsEmpty())
	{
		// An intent that has the aim does not say which buttons made it.
		const uint64 Target = Intent.payload.target;
		Action.HeldBy =
			(Target & ForgiveConvert::OwnPayload) != 0 ? LastDown : static_cast<uint32>(Target);
	}
	if (GetRules(static_cast<int32>(Intent.action)).length == 0)
	{
		return;
	}
	ForgetMoveTags();
	if (ActionSet->Montages.FindRef(Action.Name))
	{
		for (UAnimInstance* Instance : FindForgiveAnimators(*GetOwner()))
		{
			Instance->OnMontageBlendingOut.AddUniqueDynamic(
				this, &ThisClass::HandleMontageBlendingOut);
			Instance->OnMontageEnded.AddUniqueDynamic(this, &ThisClass::HandleMontageEnded);
		}
	}
}

void UForgiveIntentComponent::HandleMontageEnded(UAnimMontage* Montage, bool bInterrupted)
{
	// It may be about to start again, so it is looked at later.
	if (Montage && ActionSet && ActionSet->Montages.FindRef(GetMove()) == Montage)
	{
		StoppedMontage = Montage;
		bMontageInterrupted = bInterrupted;
		NotifyChanged();
	}
}

void UForgiveIntentComponent::FollowMontage()
{
	const UAnimMontage* Montage = StoppedMontage.Get();
	StoppedMontage.Reset();
	if (!Montage || !ActionSet || ActionSet->Montages.FindRef(GetMove()) != Montage)
	{
		return;
	}
	const auto IsPlaying = [Montage](const UAnimInstance* Instance)
	{ return Instance->Montage_IsActive(Montage); };
	fgv_move Move = {};
	fgv_intents_get_move(Intents, &Move);
	// A move that has all but played out ends by itself, which keeps the cancels that outlast it.
	const bool bCutShort =
		bMontageInterrupted || Move.length - Move.time > ForgiveConvert::ToTime(0.05);
	if (bCutShort && FindForgiveAnimators(*GetOwner()).IndexOfByPredicate(IsPlaying) == INDEX_NONE)
	{
		EndMove();
	}
}
