// Gathers a frame's input into one sample, and feeds it to the patterns. A control is down in the
// frames in which it triggers, so a release that comes during a pause cannot leave it stuck.

#include "ForgiveIntentComponent.h"

#include "Engine/World.h"
#include "EnhancedInputComponent.h"
#include "ForgiveConvert.h"
#include "ForgivePlayer.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/Controller.h"
#include "InputAction.h"

void UForgiveIntentComponent::BindControls(UEnhancedInputComponent& Input)
{
	if (Controls.IsEmpty())
	{
		return;
	}
	for (int32 Index = 0; Index < Controls.Num(); ++Index)
	{
		if (const UInputAction* Source = Controls[Index].Input.Get())
		{
			Input.BindAction(
				Source, ETriggerEvent::Started, this, &ThisClass::HandleControlStarted, Index);
			Input.BindAction(
				Source, ETriggerEvent::Triggered, this, &ThisClass::HandleControlTriggered, Index);
		}
	}
	// The controller's tick has the input. A dash then moves the character in that same frame.
	SetTickGroup(TG_PrePhysics);
	if (AController* Controller = Cast<APawn>(GetOwner())->GetController())
	{
		AddTickPrerequisiteActor(Controller);
		TicksAfter = Controller;
	}
	const ACharacter* Character = Cast<ACharacter>(GetOwner());
	if (Character && Character->GetCharacterMovement())
	{
		Character->GetCharacterMovement()->AddTickPrerequisiteComponent(this);
	}
}

void UForgiveIntentComponent::UnbindControls()
{
	if (AController* Controller = TicksAfter.Get())
	{
		RemoveTickPrerequisiteActor(Controller);
	}
	TicksAfter.Reset();
	NextSample = {};
	for (FControl& Control : Controls)
	{
		Control.bArmed = Control.bLive = Control.bMapped = false;
	}
}

// An earlier handler in the frame may have changed the set.
void UForgiveIntentComponent::HandleControlStarted(int32 Index)
{
	if (Controls.IsValidIndex(Index))
	{
		Controls[Index].bArmed = true;
	}
}

void UForgiveIntentComponent::HandleControlTriggered(const FInputActionValue& Value, int32 Index)
{
	if (!Controls.IsValidIndex(Index))
	{
		return;
	}
	FControl& Control = Controls[Index];
	if (Control.Bit == 0)
	{
		// Keys give 1 on both axes, and a modifier may scale further.
		const FVector2D Stick = Value.Get<FVector2D>();
		const double Longest = FMath::Max(FMath::Abs(Stick.X), FMath::Abs(Stick.Y));
		const double Scale = 127 / FMath::Max(Longest, 1.0);
		const bool bFinite = !Stick.ContainsNaN();
		NextSample.x = bFinite ? static_cast<int32>(FMath::RoundToInt64(Stick.X * Scale)) : 0;
		NextSample.y = bFinite ? static_cast<int32>(FMath::RoundToInt64(Stick.Y * Scale)) : 0;
		return;
	}
	if (Control.bArmed)
	{
		Control.bArmed = false;
		Control.bLive = true;
		NextSample.pressed |= Control.Bit;
		PressValue = Value.GetMagnitude();
	}
	NextSample.down |= Control.bLive ? Control.Bit : 0;
}

void UForgiveIntentComponent::FollowControlMappings()
{
	bool bLostOne = false;
	for (FControl& Control : Controls)
	{
		const bool bWasMapped = Control.bMapped;
		Control.bMapped = ForgivePlayer::IsMapped(Cast<APawn>(GetOwner()), Control.Input.Get());
		bLostOne = bLostOne || (bWasMapped && !Control.bMapped);
	}
	if (!bLostOne)
	{
		return;
	}
	// This forgets the input so far, so that a button which lost its key ends no tap or hold.
	fgv_controls_config Same = {};
	fgv_intents_get_controls(Intents, &Same, sizeof Same);
	fgv_intents_set_controls(Intents, &Same);
	for (int32 Index = 0; Index < Actions.Num(); ++Index)
	{
		if (!Actions[Index].Patterns.IsEmpty())
		{
			fgv_intents_cancel(
				Intents, static_cast<uint32>(Index), FGV_REASON_CONTEXT_REMOVED, Now());
		}
	}
}

void UForgiveIntentComponent::FeedSample()
{
	if (Controls.IsEmpty() || !BoundInput.IsValid())
	{
		return;
	}
	bEverRequested = true;
	ReadGround();
	SendTags();
	const fgv_payload Aim = MakePayload(PressValue);
	fgv_intents_set_aim(Intents, &Aim);
	NextSample.facing_left = bFacingLeft ? 1 : 0;
	// This time stops with the game, and does not dilate.
	NextSample.has_player_time = 1;
	NextSample.player_time = ForgiveConvert::ToTime(GetWorld()->GetAudioTimeSeconds());
	fgv_intents_feed(Intents, &NextSample, Now(), nullptr);
	LastDown = NextSample.down;
	NextSample = {};
	for (int32 Index = 0; Index < Actions.Num(); ++Index)
	{
		if ((Actions[Index].HeldBy & ~LastDown) != 0)
		{
			Actions[Index].HeldBy = 0;
			AfterRelease(FGameplayTag(Actions[Index].Name));
		}
	}
	TryConsume();
}
