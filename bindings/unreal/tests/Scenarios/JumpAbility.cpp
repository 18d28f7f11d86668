// The ready jump ability.

#include "Caster.h"
#include "ForgiveJumpAbility.h"
#include "Link.h"

/** Gives each machine's copy of the player an ability system with the jump ability. */
struct FAbleJumper
{
	explicit FAbleJumper(FMatch& Match) : Own(Give(Match.Player()))
	{
		if (Match.Seat == ESeat::Client)
		{
			Server = Give(Match.Link->Server);
			Own->DoubleSend = [this](auto Call) { Call(*Server); };
		}
	}

	UAbilitySystemComponent* Give(FJumper& Side)
	{
		auto* System = NewObject<UAbilitySystemComponent>(Side.Character);
		System->InitAbilityActorInfo(Side.Character, Side.Character);
		System->GiveAbility({&Class, 1, INDEX_NONE, nullptr});
		return System;
	}

	bool Press() { return Own->TryActivateAbilityByClass(&Class); }
	UGameplayAbility& Ability()
	{
		return *Own->FindAbilitySpecFromClass(&Class)->GetPrimaryInstance();
	}
	void Release() { Ability().InputReleased({}, Ability().GetCurrentActorInfo(), {}); }

	TAbilityClass<UForgiveJumpAbility> Class;
	UAbilitySystemComponent *Own, *Server = nullptr;
};

EACH_SEAT(the_jump_ability_keeps_the_buffer_and_the_hold)
{
	FAbleJumper Able(Match);
	Match.OnAll(
		[](FJumper& Side)
		{
			Side.Drop(4);
			Side.Character->JumpMaxHoldTime = 0.3f;
		});
	EXPECT(Able.Press());
	Match.Run(10);
	EXPECT(Player.Body.Rise > 400);
	Able.Release();
	Match.Run(2);
	EXPECT(Player.Body.Rise < 400 && Match.Ends({Ground}));
	EXPECT(!Able.Server || !Able.Server->FindAbilitySpecFromClass(&Able.Class)->IsActive());
}

EACH_SEAT(the_jump_ability_keeps_coyote_time_and_needs_no_release_to_press_again)
{
	FAbleJumper Able(Match);
	Match.OnAll(
		[](FJumper& Side)
		{
			Side.RemoveFloor();
			Side.Character->JumpMaxCount = 2;
		});
	Match.Run(3);
	EXPECT(Able.Press());
	Match.Run(10);
	EXPECT(Able.Press());
	EXPECT(Match.HasGrace() ? Match.Ends({Coyote, Air}) : Match.Ends({Air}));
}

EACH_SEAT(the_jump_ability_commits_for_a_jump_and_not_for_a_press)
{
	FAbleJumper Able(Match);
	const auto Paid = [&](int32 Count)
	{
		const auto* Served =
			Able.Server ? Able.Server->FindAbilitySpecFromClass(&Able.Class) : nullptr;
		return Able.Ability().DoubleCommits == Count &&
			(!Served || Served->GetPrimaryInstance()->DoubleCommits == Count);
	};
	Match.OnAll([](FJumper& Side) { Side.Drop(54); });
	for (int32 Press = 0; Press < 6; ++Press)
	{
		EXPECT(Paid(0) && Able.Press());
		Match.Run();
		Able.Release();
		Match.Run(9);
	}
	EXPECT(Match.Ends({Ground}) && Paid(1));
}

EACH_WAY(cancelling_the_jump_ability_clears_its_press)
{
	FMatch Match(ESeat::Alone);
	FAbleJumper Able(Match);
	Match.Player().Drop(4);
	Able.Press();
	Match.Run();
	Able.Ability().CancelAbility({}, Able.Ability().GetCurrentActorInfo(), {}, true);
	EXPECT(Match.Ends({}) && Match.Player().Lost({EForgiveCause::Cancelled}));
}

SCENARIO(an_action_releases_the_jump_ability_that_it_activated)
{
	FCaster Player;
	TAbilityClass<UForgiveJumpAbility> Class;
	auto* Jump = Player.Character->CreateDefaultSubobject<UForgiveJumpComponent>(TEXT("Jump"));
	Player.Define(Light);
	Player.Grant(Light, Class);
	Player.Start();
	Player.Press(Light);
	Player.Run();
	EXPECT(Player.IsActive(Class) && Jump->GetStats().Immediate == 1);
	Player.Fire(Light, ETriggerEvent::Completed);
	EXPECT(!Player.IsActive(Class));
	// A tap that is over before it becomes legal.
	Player.Intents->SetTag(Attacking, true);
	Player.Press(Light);
	Player.Fire(Light, ETriggerEvent::Completed);
	Player.Recover();
	EXPECT(Player.Did({Light, Light}) && !Player.IsActive(Class));
}

SCENARIO(the_jump_ability_says_once_that_its_avatar_has_no_jump)
{
	FCaster Player;
	TAbilityClass<UForgiveJumpAbility> Class;
	Player.Define(Light);
	Player.Grant(Light, Class);
	Player.Start();
	Player.Press(Light);
	Player.Run(10);
	EXPECT(Player.Did({}) && GDoubleLog.size() == 1 && Logged(TEXT("give the character a")));
}
