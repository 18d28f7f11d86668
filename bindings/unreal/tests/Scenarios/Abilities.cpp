// Requests that activate abilities.

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Caster.h"
#include "Components/SkeletalMeshComponent.h"

/** Its Light activates an ability that ends at once. */
struct FMage : FCaster
{
	explicit FMage(UAnimMontage* Montage = nullptr)
	{
		Define(Light).DroppedBy.AddTag(Dead);
		Define(Heavy);
		Spell.Defaults.Montage = Montage;
		Spell.Defaults.Affordable = [this] { return bAffordable; };
		Spell.Defaults.Run = [this]
		{
			++Casts;
			OnCast();
		};
		Grant(Light, Spell);
		Start();
	}

	int32 Failures() const { return System->DoubleFailures.Num(); }

	TAbilityClass<UGameplayAbility> Spell;
	std::function<void()> OnCast = [] {};
	bool bAffordable = true;
	int32 Casts = 0;
};

SCENARIO(an_ability_waits_for_the_owners_tags)
{
	FMage Player;
	const FGameplayTag Swinging{L"State.Attacking.Sword"};
	AActor* Target = NewObject<AActor>();
	Player.OnCast = [&] { EXPECT(Player.Component->ActivatingIntent.Target == Target); };
	Player.System->AddLooseGameplayTag(Swinging);
	Player.Intents->SetAim(FVector::ZeroVector, Target);
	Player.Press(Light);
	Player.Run(3);
	Player.System->RemoveLooseGameplayTag(Swinging);
	// The tag went in the middle of an ability's end, which is no place to start another.
	EXPECT(Player.Casts == 0);
	Player.Run();
	EXPECT(Player.Did({Light}) && Player.Casts == 1 && !Player.Component->ActivatingIntent.Target);
}

SCENARIO(a_refused_activation_stays_buffered_and_lets_others_pass)
{
	FMage Player;
	Player.bAffordable = false;
	Player.Press(Light);
	Player.Run(3);
	EXPECT(Player.Failures() == 0 && Player.Intents->IsPending(Light));
	Player.Press(Heavy);
	EXPECT(Player.Did({Heavy}));
	// No event tells of this.
	Player.bAffordable = true;
	Player.Run(30);
	EXPECT(Player.Failures() == 0 && Player.Timers.DoubleCount() == 0);
	EXPECT(Player.Did({Heavy, Light}) && Player.Intents->GetStats().RescuedByBuffer == 1);
}

SCENARIO(a_re_entrant_activation_runs_once)
{
	FMage Player;
	Player.System->RegisterGenericGameplayTagEvent().DoubleListen(
		[&](const FGameplayTag, int32) { Player.Intents->TryConsume(); });
	Player.OnCast = [&]
	{
		Player.System->AddLooseGameplayTag(Cooldown);
		// Even a tag that would drop the request does not undo an activation.
		Player.System->AddLooseGameplayTag(Dead);
	};
	Player.Press(Light);
	Player.Run(10);
	EXPECT(Player.Did({Light}) && Player.Casts == 1 && Player.Intents->GetStats().Immediate == 1);
}

SCENARIO(a_tag_that_comes_and_goes_within_a_frame_still_drops)
{
	FMage Player;
	Player.Intents->SetTag(Attacking, true);
	Player.Press(Light);
	Player.System->AddLooseGameplayTag(Dead);
	Player.System->RemoveLooseGameplayTag(Dead);
	Player.Recover();
	EXPECT(Player.Casts == 0 && Player.Intents->GetStats().CancelledByTag == 1);
}

SCENARIO(a_player_state_may_come_late_and_outlive_the_pawn)
{
	FMage Player;
	Player.Character->DoublePlayerState = nullptr;
	Player.Press(Light);
	EXPECT(Player.Casts == 0 && Player.Intents->IsPending(Light));
	Player.Character->DoublePlayerState = Player.State;
	Player.OnCast = [&] { Player.Character->Destroy(); };
	Player.Intents->TryConsume();
	EXPECT(Player.Casts == 1 && Player.System->OnAbilityEnded.DoubleCount() == 0);
}

SCENARIO(an_action_behind_64_refused_activations_is_still_consumed)
{
	FMage Player;
	Player.Set->Actions[0].Depth = 64;
	Player.Intents->SetActionSet(Player.Set);
	Player.bAffordable = false;
	for (int32 Press = 0; Press < 64; ++Press)
	{
		Player.Intents->Request(Light);
	}
	Player.Intents->Request(Heavy);
	EXPECT(Player.Did({Heavy}));
}

SCENARIO(a_refused_request_reports_one_failure_as_it_expires_and_a_cleared_one_none)
{
	FMage Player;
	Player.bAffordable = false;
	Player.Press(Light);
	for (int32 Frame = 0; Frame < 6; ++Frame)
	{
		Player.System->AddLooseGameplayTag({std::to_wstring(Frame)});
		Player.Run();
	}
	EXPECT(Player.Failures() == 0);
	Player.Run(30);
	EXPECT(Player.Failures() == 1 && Player.System->DoubleFailures[0].HasTag({L"Fail.Cost"}));
	EXPECT(Player.Losses.size() == 1 && Player.Losses[0].second.Cause == EForgiveCause::Refused);
	Player.Press(Light);
	Player.Intents->Clear();
	Player.Run(2);
	const int32 Fired = Player.Timers.DoubleFired;
	Player.Run(30);
	EXPECT(Player.Failures() == 1 && Player.Timers.DoubleFired == Fired);
}

SCENARIO(an_ability_that_is_still_active_is_waited_for_quietly)
{
	FMage Player(NewObject<UAnimMontage>());
	Player.Character->GetMesh()->DoubleAnimInstance = NewObject<UAnimInstance>();
	Player.Press(Light);
	Player.Press(Light);
	Player.Run(3);
	Player.System->GetAnimatingAbility()->DoubleEnd();
	Player.Run();
	EXPECT(Player.Casts == 2 && Player.Failures() == 0);
}

SCENARIO(an_ability_that_is_not_granted_or_has_no_system_is_logged_once)
{
	for (const TCHAR* Advice : {TEXT("Call GiveAbility"), TEXT("Give one to the pawn")})
	{
		FMage Player;
		TAbilityClass<UGameplayAbility> Other;
		Player.Component->Abilities.Add(Light, &Other);
		Player.Character->DoublePlayerState = Advice[0] == L'C' ? Player.State : nullptr;
		for (int32 Press = 0; Press < 2; ++Press)
		{
			Player.Press(Light);
			Player.Run(10);
		}
		EXPECT(GDoubleLog.size() == 1 && Logged(Advice));
	}
}
