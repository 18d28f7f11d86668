// A model of montages and their notify states. Assumed: each frame ends the states that are over,
// begins the new ones and then ticks all that run.

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Animation/AnimNotifies/AnimNotifyState.h"
#include "Components/SkeletalMeshComponent.h"

void USkeletalMeshComponent::TickComponent(
	float DeltaTime, ELevelTick, FActorComponentTickFunction*)
{
	if (DoubleAnimInstance &&
		VisibilityBasedAnimTickOption != EVisibilityBasedAnimTickOption::OnlyTickPoseWhenRendered)
	{
		DoubleAnimInstance->DoubleTick(this, DeltaTime);
	}
}

const UAnimInstance::FPlaying* UAnimInstance::FindActive(const UAnimMontage* Montage) const
{
	const int32 Index = Playing.IndexOfByPredicate([=](const FPlaying& One)
		{ return (!Montage || One.Montage == Montage) && One.BlendLeft < 0; });
	return Index == INDEX_NONE ? nullptr : &Playing[Index];
}

float UAnimInstance::Montage_GetPosition(const UAnimMontage* Montage) const
{
	return FindActive(Montage) ? FindActive(Montage)->Position : 0;
}

void UAnimInstance::DoublePlay(UAnimMontage* Montage, float Position)
{
	if (const FPlaying* Old = FindActive(nullptr))
	{
		const_cast<FPlaying*>(Old)->BlendLeft = 0.25f;
		DoubleHolds("BlendOutIsQueued") ? void(Interrupted.Add(Old->Montage))
										: OnMontageBlendingOut.Broadcast(Old->Montage, true);
	}
	if (Montage)
	{
		Playing.Add({Montage, ++LastId, Position});
	}
}

void UAnimInstance::DoubleTick(USkeletalMeshComponent* Mesh, float DeltaTime)
{
	TArray<FRunning> Current;
	for (FPlaying& One : Playing)
	{
		const bool bInterrupted = One.BlendLeft >= 0;
		One.Position += DeltaTime;
		One.BlendLeft = bInterrupted ? FMath::Max(One.BlendLeft - DeltaTime, 0.0f) : -1;
		for (const FAnimNotifyEvent& Event : One.Montage->Notifies)
		{
			const FRunning State = {
				Event.NotifyStateClass, One.Montage, DoubleHolds("NotifiesMerge") ? 0 : One.Id};
			if (One.Position >= Event.DoubleStart && One.Position < Event.DoubleEnd &&
				(!bInterrupted ||
					(Running.Contains(State) && DoubleHolds("InterruptedNotifiesTick"))))
			{
				Current.AddUnique(State);
			}
		}
	}
	const auto IsOver = [](const FPlaying& One)
	{ return One.BlendLeft == 0 || One.Position >= One.Montage->DoubleLength; };
	const TArray<FPlaying> Played = Playing;
	Playing.RemoveAll(IsOver);

	const TArray<FRunning> Before = std::exchange(Running, Current);
	for (const FRunning& State : Before)
	{
		Current.Contains(State) ? void() : State.Notify->NotifyEnd(Mesh, State.Montage, {});
	}
	for (const FRunning& State : Current)
	{
		Before.Contains(State) ? void() : State.Notify->NotifyBegin(Mesh, State.Montage, 0, {});
	}
	for (const FRunning& State : Current)
	{
		State.Notify->NotifyTick(Mesh, State.Montage, DeltaTime, {});
	}
	for (UAnimMontage* Montage : std::exchange(Interrupted, {}))
	{
		OnMontageBlendingOut.Broadcast(Montage, true);
	}
	for (const FPlaying& One : Played)
	{
		IsOver(One) ? OnMontageEnded.Broadcast(One.Montage, One.BlendLeft >= 0) : void();
	}
}
