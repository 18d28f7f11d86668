// Gathers the tags from the game, the ground and the animations, and sends them to the library.

#include "ForgiveIntentComponent.h"

#include "Components/SkeletalMeshComponent.h"
#include "ForgiveConvert.h"
#include "ForgiveTags.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"

namespace ForgiveTags
{
UE_DEFINE_GAMEPLAY_TAG(Grounded, "Forgive.Grounded")

constexpr fgv_time NeverOff = INT64_MAX;
}

void UForgiveIntentComponent::SetTag(FGameplayTag Tag, bool bOn)
{
	SetTagUntil(Tag, bOn ? ForgiveTags::NeverOff : 0);
}

void UForgiveIntentComponent::SetTagFor(FGameplayTag Tag, float Seconds)
{
	SetTagUntil(Tag, Now() + ForgiveConvert::ToDuration(Seconds));
}

void UForgiveIntentComponent::SetTagUntil(const FGameplayTag& Tag, fgv_time OffAt)
{
	const fgv_time Time = Now();
	GameTags.RemoveAll([&](const FTimedTag& Old) { return Old.Tag == Tag || Old.OffAt <= Time; });
	const bool bPauses =
		OffAt != ForgiveTags::NeverOff && !IsInMask(Tag, IntentsConfig.tags_run_in_freeze);
	GameTags.Add(FTimedTag{Tag, OffAt, bPauses});
	NotifyChanged();
}

bool UForgiveIntentComponent::HasTag(FGameplayTag Tag)
{
	ReadGround();
	const fgv_time Time = Now();
	return GetOffAt(Tag, GetUntimedTags()) > Time;
}

float UForgiveIntentComponent::GetTagTimeLeft(FGameplayTag Tag)
{
	ReadGround();
	const fgv_time Time = Now();
	const fgv_time OffAt = GetOffAt(Tag, GetUntimedTags());
	return OffAt > Time && OffAt != ForgiveTags::NeverOff ? ForgiveConvert::ToSeconds(OffAt - Time)
														  : 0.0f;
}

FGameplayTagContainer UForgiveIntentComponent::GetUntimedTags()
{
	FGameplayTagContainer Tags;
	GetOwnerTags(Tags);
	for (const FWindow& Window : OpenWindows)
	{
		if (Window.Mesh.IsValid())
		{
			Tags.AddTag(Window.Tag);
		}
	}
	if (bGrounded)
	{
		Tags.AddTag(ForgiveTags::Grounded);
	}
	return Tags;
}

/** When the last of the tags that match Tag goes off. */
fgv_time UForgiveIntentComponent::GetOffAt(
	const FGameplayTag& Tag, const FGameplayTagContainer& Untimed) const
{
	fgv_time OffAt = Untimed.HasTag(Tag) ? ForgiveTags::NeverOff : 0;
	for (const FTimedTag& Timed : GameTags)
	{
		if (Timed.Tag.MatchesTag(Tag))
		{
			OffAt = FMath::Max(OffAt, Timed.OffAt);
		}
	}
	return OffAt;
}

bool UForgiveIntentComponent::IsInMask(const FGameplayTag& Tag, uint64 Mask) const
{
	for (int32 Bit = 0; Bit < RuleTags.Num(); ++Bit)
	{
		if ((Mask >> Bit & 1) != 0 && Tag.MatchesTag(RuleTags[Bit]))
		{
			return true;
		}
	}
	return false;
}

/** The library has just turned these off. */
void UForgiveIntentComponent::ForgetMoveTags()
{
	GameTags.RemoveAll(
		[&](const FTimedTag& Timed) { return IsInMask(Timed.Tag, IntentsConfig.move_tags); });
	for (int32 Bit = 0; Bit < SentOffAt.Num(); ++Bit)
	{
		SentOffAt[Bit] = (IntentsConfig.move_tags >> Bit & 1) != 0 ? 0 : SentOffAt[Bit];
	}
}

void UForgiveIntentComponent::SendTags()
{
	const FGameplayTagContainer Untimed = GetUntimedTags();
	const fgv_time Time = Now();
	for (int32 Bit = 0; Bit < RuleTags.Num(); ++Bit)
	{
		const fgv_time OffAt = GetOffAt(RuleTags[Bit], Untimed);
		const fgv_time Sent = SentOffAt[Bit];
		SentOffAt[Bit] = OffAt;
		// The library ends a timed tag by itself, and keeps it to the end of a long frame.
		if (OffAt == Sent || FMath::Max(OffAt, Sent) <= Time)
		{
			continue;
		}
		if (OffAt == ForgiveTags::NeverOff)
		{
			fgv_intents_set_tags(Intents, 1ull << Bit, true, Time);
		}
		else
		{
			fgv_intents_set_tags_until(Intents, 1ull << Bit, OffAt, Time);
		}
	}
}

void UForgiveIntentComponent::ReadGround()
{
	const ACharacter* Character = Cast<ACharacter>(GetOwner());
	if (Character && Character->GetCharacterMovement() && !IsReplaying())
	{
		bGrounded = Character->GetCharacterMovement()->IsMovingOnGround();
	}
}

void UForgiveIntentComponent::HandleMovementModeChanged(ACharacter*, EMovementMode, uint8)
{
	// The ground is read when the library is asked. A correction passes through modes of the past.
	NotifyChanged();
}
