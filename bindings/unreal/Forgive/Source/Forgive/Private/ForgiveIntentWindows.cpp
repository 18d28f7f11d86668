// The windows that the animations keep open.

#include "ForgiveIntentComponent.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Components/SkeletalMeshComponent.h"
#include "ForgiveWindowNotifyState.h"

/** The tags of the windows within Margin of where the montage is, unless it is blending out. */
FGameplayTagContainer UForgiveIntentComponent::FindWindows(
	const UAnimInstance* Instance, const UAnimMontage* Montage, float Margin)
{
	FGameplayTagContainer Tags;
	if (!Instance || !Montage || !Instance->Montage_IsActive(Montage))
	{
		return Tags;
	}
	const float Position = Instance->Montage_GetPosition(Montage);
	for (const FAnimNotifyEvent& Event : Montage->Notifies)
	{
		const auto* Window = Cast<UForgiveWindowNotifyState>(Event.NotifyStateClass.Get());
		if (Window && Position >= Event.GetTriggerTime() - Margin &&
			Position < Event.GetEndTriggerTime() + Margin)
		{
			Tags.AddTag(Window->Tag);
		}
	}
	return Tags;
}

void UForgiveIntentComponent::OpenWindow(
	UForgiveWindowNotifyState* Notify, USkeletalMeshComponent* Mesh, UAnimSequenceBase* Animation)
{
	if (UAnimInstance* Instance = Mesh->GetAnimInstance())
	{
		Instance->OnMontageBlendingOut.AddUniqueDynamic(this, &ThisClass::HandleMontageBlendingOut);
	}
	OpenWindows.Add(FWindow{Notify, Mesh, Animation, Notify->Tag});
	AfterWindowsChanged();
	NotifyChanged();
}

/** When a montage starts again, the engine can carry the old notify on and begin no new one. */
void UForgiveIntentComponent::KeepWindow(
	UForgiveWindowNotifyState* Notify, USkeletalMeshComponent* Mesh, UAnimSequenceBase* Animation)
{
	const auto IsThis = [&](const FWindow& Window)
	{ return Window.Notify.Get() == Notify && Window.Mesh.Get() == Mesh; };
	if (OpenWindows.IndexOfByPredicate(IsThis) == INDEX_NONE &&
		FindWindows(Mesh->GetAnimInstance(), Cast<UAnimMontage>(Animation), 0).HasTag(Notify->Tag))
	{
		OpenWindow(Notify, Mesh, Animation);
	}
}

void UForgiveIntentComponent::CloseWindow(
	const UForgiveWindowNotifyState* Notify, const USkeletalMeshComponent* Mesh)
{
	OpenWindows.RemoveAll(
		[&](const FWindow& Window) {
			return !Window.Mesh.IsValid() ||
				(Window.Notify.Get() == Notify && Window.Mesh.Get() == Mesh);
		});
	AfterWindowsChanged();
	NotifyChanged();
}

void UForgiveIntentComponent::HandleMontageBlendingOut(UAnimMontage* Montage, bool bInterrupted)
{
	// An interrupted montage may end its notifies only later. One that plays out keeps them open,
	// and so does one that has started again inside the window.
	const auto IsOver = [&](const FWindow& Window)
	{
		const USkeletalMeshComponent* Mesh = Window.Mesh.Get();
		return Window.Animation.Get() == Montage &&
			!(Mesh && FindWindows(Mesh->GetAnimInstance(), Montage, 0).HasTag(Window.Tag));
	};
	if (bInterrupted)
	{
		HandleMontageEnded(Montage, true);
	}
	if (bInterrupted && OpenWindows.RemoveAll(IsOver) > 0)
	{
		AfterWindowsChanged();
		NotifyChanged();
	}
}
