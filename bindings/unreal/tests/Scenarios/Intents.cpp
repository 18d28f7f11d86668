// When a waiting request is consumed. Frames are at 60 Hz and windows are 6 frames, unless stated.

#include "ForgiveTags.h"
#include "Player.h"

SCENARIO(a_waiting_request_is_not_polled_and_expires_by_one_timer)
{
	FPlayer Player;
	Player.Define(Light).Window = 1;
	Player.StartAttacking();
	EXPECT(Player.Timers.DoubleCount() == 0);
	std::vector<FGameplayTag> Expired;
	Player.Intents->OnExpired.DoubleListen([&](FGameplayTag Action) { Expired.push_back(Action); });
	Player.Press(Light);
	Player.Run(60);
	EXPECT(Player.Timers.DoubleFired == 0 && Expired.empty());
	Player.Run(6);
	EXPECT(Player.Timers.DoubleFired == 1 && Player.Timers.DoubleCount() == 0);
	EXPECT(Expired == std::vector{Light});
	Player.Recover();
	EXPECT(Player.Did({}) && Player.Intents->GetStats().NearMissesEarly == 1 &&
		Player.Intents->SuggestWindow() > 0);
}

SCENARIO(intent_windows_and_cooldowns_end_at_the_same_time_at_every_frame_rate)
{
	for (const int32 Rate : FrameRates)
	{
		for (const int32 Frames : {Rate / 10, Rate / 10 + 1})
		{
			FPlayer Player;
			Player.DeltaTime = 1.0f / static_cast<float>(Rate);
			Player.Define(Light);
			Player.Define(Dodge).Window = 1;
			Player.StartAttacking();
			for (int32 Round = 0; Round < 30; ++Round)
			{
				Player.Consumed.clear();
				Player.Intents->SetTag(Attacking, true);
				Player.Press(Light);
				Player.Run(Frames);
				Player.Recover();
				EXPECT(Player.Did({Light}) == (Frames * 10 <= Rate));

				Player.Consumed.clear();
				Player.Intents->SetTagFor(Attacking, 0.1f);
				Player.Press(Dodge);
				Player.Run(Frames + 2);
				EXPECT(Player.Did({Dodge}) &&
					Near(Player.Consumed[0].Waited, std::ceil(Rate / 10.0) / Rate));
			}
		}
	}
}

SCENARIO(a_landing_consumes_after_the_move)
{
	FPlayer Player;
	Player.Define(Dodge).Needs.AddTag(ForgiveTags::Grounded);
	Player.Start();
	UCharacterMovementComponent* Movement = Player.Character->GetCharacterMovement();
	Movement->DoubleBody = {0, 0.1, 0, MOVE_Falling};
	Player.Press(Dodge);
	Movement->TickComponent(Player.DeltaTime, LEVELTICK_All, nullptr);
	EXPECT(Player.Did({}) && Player.Intents->HasTag(ForgiveTags::Grounded));
	Player.Timers.DoubleTick();
	EXPECT(Player.Did({Dodge}));
}

SCENARIO(a_replay_neither_consumes_nor_shows_the_ground_of_the_past)
{
	FPlayer Player;
	Player.Define(Light).DroppedBy.AddTag(ForgiveTags::Grounded);
	UCharacterMovementComponent* Movement = Player.Character->GetCharacterMovement();
	Movement->DoubleBody = {0, 100, 0, MOVE_Falling};
	Player.StartAttacking();
	Player.Press(Light);
	Movement->SetMovementMode(MOVE_Walking);
	Player.Character->bClientUpdating = true;
	Player.Intents->SetTag(Attacking, false);
	Player.Intents->TryConsume();
	Movement->SetMovementMode(MOVE_Falling);
	Player.Character->bClientUpdating = false;
	EXPECT(Player.Did({}));
	Player.Run();
	EXPECT(Player.Did({Light}));
}

SCENARIO(one_blocking_tag_can_follow_another_within_a_frame)
{
	FPlayer Player;
	Player.Define(Light).BlockedBy.AddTag(Stunned);
	Player.StartAttacking();
	Player.Press(Light);
	Player.Intents->SetTag(Attacking, false);
	Player.Intents->SetTag(Stunned, true);
	Player.Run();
	EXPECT(Player.Did({}) && Player.Intents->IsPending(Light));
}

SCENARIO(a_parent_tag_blocks_until_its_last_child_is_off)
{
	FPlayer Player;
	FForgiveActionConfig& Config = Player.Define(Light);
	Config.Window = 1;
	Config.BlockedBy.AddTag(Cooldown);
	Player.Start();
	Player.Intents->SetTagFor({L"Cooldown.Long"}, 0.5f);
	Player.Intents->SetTagFor({L"Cooldown.Short"}, 0.1f);
	Player.Intents->SetTag({L"Cooldown.Held"}, true);
	Player.Press(Light);
	Player.Intents->SetTag({L"Cooldown.Held"}, false);
	Player.Run(60);
	EXPECT(Player.Did({Light}) && Near(Player.Consumed[0].Waited, 0.5));
}

SCENARIO(a_press_while_dead_does_not_fire_on_respawn)
{
	FPlayer Player;
	Player.Define(Light).DroppedBy.AddTag(Dead);
	Player.Start();
	Player.Intents->SetTag(Dead, true);
	Player.Press(Light);
	Player.Intents->SetTag(Dead, false);
	Player.Run();
	EXPECT(Player.Did({}) && Player.Intents->GetStats().CancelledByTag == 1);
}

SCENARIO(hit_stop_keeps_a_press_unless_it_runs_in_the_freeze)
{
	FPlayer Player;
	Player.Define(Light);
	Player.Define(Heavy).bRunsInFreeze = true;
	Player.Start();
	Player.Intents->FreezeFor(0.5f);
	Player.Press(Light);
	Player.Press(Heavy);
	Player.Run(60);
	EXPECT(Player.Did({Light}) && Near(Player.Consumed[0].Waited, 0.5));
}

SCENARIO(priority_goes_first_and_its_tags_hold_back_the_rest)
{
	FPlayer Player;
	Player.Define(Light);
	Player.Define(Heavy).Priority = 1;
	Player.StartAttacking();
	Player.Intents->OnConsumed.DoubleListen(
		[&](const FForgiveIntent&) { Player.Intents->SetTag(Attacking, true); });
	Player.Press(Light);
	Player.Press(Heavy);
	Player.Recover();
	EXPECT(Player.Did({Heavy}) && Player.Intents->IsPending(Light));
}

SCENARIO(a_shared_queue_keeps_the_newest_or_the_oldest_or_all_in_order)
{
	const std::pair<FForgiveQueueConfig, std::vector<FGameplayTag>> Cases[] = {
		{{TEXT("Combo"), 1, EForgiveWhenFull::NewestWins, false}, {Heavy}},
		{{TEXT("Combo"), 1, EForgiveWhenFull::OldestWins, false}, {Light}},
		{{TEXT("Combo"), 2, EForgiveWhenFull::NewestWins, false}, {Heavy, Light}},
		{{TEXT("Combo"), 2, EForgiveWhenFull::NewestWins, true}, {Light, Heavy}},
	};
	for (const auto& [Queue, Expected] : Cases)
	{
		FPlayer Player;
		Player.Set->Queues.Add(Queue);
		Player.Define(Light).Queue = Queue.Name;
		Player.Define(Heavy).Queue = Queue.Name;
		Player.Set->Actions[1].Priority = 1;
		Player.StartAttacking();
		Player.Press(Light);
		Player.Press(Heavy);
		Player.Recover();
		EXPECT(Player.Did(Expected));
	}
}

SCENARIO(a_handler_that_requests_its_own_action_runs_once_a_frame)
{
	FPlayer Player;
	Player.Define(Light);
	Player.Start();
	Player.Intents->OnConsumed.DoubleListen(
		[&](const FForgiveIntent&) { Player.Intents->Request(Light); });
	Player.Press(Light);
	Player.Run(3);
	EXPECT(Player.Consumed.size() == 4);
}

SCENARIO(a_handler_may_destroy_the_pawn_or_change_the_action_set)
{
	for (const bool bDestroy : {true, false})
	{
		FPlayer Player;
		Player.Define(Light);
		Player.Define(Heavy);
		Player.StartAttacking();
		Player.Intents->OnConsumed.DoubleListen([&](const FForgiveIntent&)
			{ bDestroy ? Player.Character->Destroy() : Player.Intents->SetActionSet(nullptr); });
		Player.Press(Light);
		Player.Press(Heavy);
		Player.Recover();
		Player.Press(Light);
		EXPECT(Player.Did({Light}) && Player.Timers.DoubleCount() == 0);
	}
}

SCENARIO(the_clock_survives_travel_to_a_younger_world)
{
	FPlayer Player;
	Player.Define(Light);
	Player.StartAttacking();
	Player.Run(100);
	Player.Press(Light);
	Player.World->DoubleTime = 0;
	Player.Recover();
	EXPECT(Player.Did({Light}));
}

SCENARIO(a_shared_queue_keeps_the_higher_priority)
{
	FPlayer Player;
	FForgiveQueueConfig Queue;
	Queue.Name = TEXT("Moves");
	Player.Set->Queues.Add(Queue);
	Player.Define(Light).Queue = Queue.Name;
	FForgiveActionConfig& Escape = Player.Define(Dodge);
	Escape.Queue = Queue.Name;
	Escape.Priority = 9;
	Player.StartAttacking();
	Player.Press(Dodge);
	Player.Press(Light);
	Player.Recover();
	EXPECT(Player.Did({Dodge}));
}

SCENARIO(a_cooldowns_time_left_counts_down_to_zero)
{
	FPlayer Player;
	Player.StartAttacking();
	Player.Intents->SetTagFor(Cooldown, 0.5f);
	Player.Run(12);
	EXPECT(Near(Player.Intents->GetTagTimeLeft(Cooldown), 0.3));
	Player.Run(20);
	EXPECT(Player.Intents->GetTagTimeLeft(Cooldown) == 0 &&
		Player.Intents->GetTagTimeLeft(Attacking) == 0);
}

SCENARIO(windows_and_cooldowns_follow_the_owners_time_dilation)
{
	for (const float Dilation : {0.0f, 0.01f})
	{
		FPlayer Player;
		Player.Define(Light);
		Player.Start();
		Player.Intents->SetTagFor(Attacking, 0.1f);
		Player.Run(2);
		Player.Press(Light);
		// Hit-stop starts and ends with no call on the component.
		Player.Character->CustomTimeDilation = Dilation;
		Player.Run(30);
		Player.Character->CustomTimeDilation = 1;
		Player.Run(3);
		EXPECT(Player.Did({}) && Player.Intents->IsPending(Light));
		Player.Run(2);
		EXPECT(Player.Did({Light}) && Player.Consumed[0].Waited < 0.09);
	}
	FPlayer Hasty;
	Hasty.Define(Light).Window = 1;
	Hasty.Start();
	Hasty.Intents->SetTagFor(Attacking, 0.5f);
	Hasty.Press(Light);
	Hasty.Character->CustomTimeDilation = 3;
	Hasty.Run(11);
	EXPECT(Hasty.Did({Light}));
}

SCENARIO(a_timed_tag_stands_still_in_hit_stop)
{
	FPlayer Player;
	Player.Define(Light).Window = 0.3f;
	Player.Start();
	Player.Intents->SetTagFor(Attacking, 0.2f);
	Player.Intents->SetTagFor(Cooldown, 0.3f);
	Player.Press(Light);
	Player.Run(6);
	Player.Intents->FreezeFor(0.5f);
	Player.Run(20);
	EXPECT(Near(Player.Intents->GetTagTimeLeft(Cooldown), 0.2));
	Player.Run(30);
	EXPECT(Player.Did({Light}) && Near(Player.Consumed[0].Waited, 0.7));
}

SCENARIO(a_long_frame_keeps_a_press_that_a_timed_tag_lets_through_or_allows)
{
	FPlayer Player;
	Player.Define(Light);
	Player.Define(Heavy).Needs.AddTag(CancelWindow);
	Player.Start();
	Player.Intents->SetTagFor(Attacking, 0.02f);
	Player.Intents->SetTagFor(CancelWindow, 0.05f);
	Player.Press(Light);
	Player.Press(Heavy);
	Player.DeltaTime = 0.15f;
	Player.Run(2);
	EXPECT(Player.Did({Light, Heavy}));
}
