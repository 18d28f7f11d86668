// An action set whose rules are the text of a rules file.

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Caster.h"
#include "Components/SkeletalMeshComponent.h"
#include "Misc/DataValidation.h"
#include "Misc/Paths.h"
#include "ForgiveJumpComponent.h"

#include <filesystem>
#include <fstream>
#include <random>

constexpr char KnightRules[] = R"(buttons = ["light", "dodge"]
tags = ["stunned", "grounded"]
move_tags = ["hit"]

[jump]
coyote_window = "9f"
air_jumps = 2
wall_jumps = 0

[defaults]
blocked_by = "stunned"

[actions.light]
patterns = "light"
needs = "grounded"
length = "24f"
cancels = [{ into = "heavy", when = "12f..30f", needs = "hit" }, { into = "dodge", when = "18f.." }]

[actions.heavy]
patterns = "light"
follow_up = true
length = "30f"

[actions.dodge]
patterns = "dodge"
length = "12f"
cooldown = "1s"
)";

/** `Base` with those rules, and a pad whose buttons are the bits of Down. */
template <class Base = FPlayer> struct TKnight : Base
{
	TKnight()
	{
		for (const FGameplayTag& Tag : {Light, Heavy, Dodge, Stunned, FGameplayTag{L"State.Hit"}})
		{
			FGameplayTag::DoubleKnown().AddUnique(Tag);
		}
		this->Set->Rules = UTF8_TO_TCHAR(KnightRules);
		this->Set->Buttons.Add({TEXT("Dodge"), Pad[1]});
		this->Set->Buttons.Add({TEXT("Light"), Pad[0]});
	}

	void Hold(uint32 Buttons, int32 Frames = 1)
	{
		this->Controller->DoubleOnTick = [&]
		{
			const uint32 Old = std::exchange(Down, Buttons);
			for (const uint32 Bit : {0u, 1u})
			{
				(Down & ~Old) >> Bit & 1 ? this->Input->DoubleFire(Pad[Bit], ETriggerEvent::Started)
										 : void();
				Down >> Bit & 1 ? this->Input->DoubleFire(Pad[Bit], ETriggerEvent::Triggered)
								: void();
			}
		};
		this->Run(Frames);
		this->Controller->DoubleOnTick = [] {};
	}

	void Edit(const std::wstring& From, const TCHAR* To)
	{
		std::wstring& Text = this->Set->Rules.DoubleText;
		Text.replace(Text.find(From), From.size(), To);
	}

	UInputAction* Pad[2] = {NewObject<UInputAction>(), NewObject<UInputAction>()};
	uint32 Down = 0;
};

SCENARIO(a_rules_file_plays_as_it_does_in_c_frame_for_frame)
{
	TKnight Player;
	// A frame is then a whole number of microseconds.
	Player.DeltaTime = 1.0f / 64;
	Player.Start();
	fgv_intents_config Config = {};
	fgv_intents_config_init(&Config, sizeof Config, 1000000);
	fgv_intents Plain = {};
	fgv_intents_create(&Config, &Plain);
	fgv_intents_load_rules(Plain, KnightRules, sizeof KnightRules - 1);
	fgv_intents_set_tags(Plain, 2, true, 0);

	std::mt19937 Random(31);
	std::vector<FGameplayTag> Expected;
	fgv_sample Sample = {};
	for (fgv_time Now = 0; Now < 60000000 && EXPECT(Player.Did(Expected)); Now += 15625)
	{
		const auto Roll = Random() % 200;
		if (Roll < 4)
		{
			Player.Intents->SetTag({L"State.Hit"}, true);
			Player.Intents->FreezeFor(0.1f);
			fgv_intents_set_tags(Plain, 4, true, Now);
			fgv_intents_freeze_until(Plain, Now + 100000, Now);
		}
		else if (Roll < 6)
		{
			Player.Intents->SetTagFor(Stunned, 0.3f);
			fgv_intents_set_tags_until(Plain, 1, Now + 300000, Now);
		}
		const uint32 Down = Sample.down ^ (Roll >= 160 ? 1u : Roll >= 150 ? 2u : 0u);
		Sample.pressed = Down & ~Sample.down;
		Sample.down = Down;
		Player.Hold(Down);
		fgv_intents_feed(Plain, &Sample, Now, nullptr);
		for (fgv_intent Intent; fgv_intents_try_consume_next(Plain, Now, &Intent) == FGV_OK;)
		{
			Expected.push_back(Intent.action == 0 ? Light : Intent.action == 1 ? Heavy : Dodge);
		}
	}
	fgv_intents_destroy(Plain);
	EXPECT(std::ranges::count(Expected, Heavy) > 5 && std::ranges::count(Expected, Dodge) > 5);
}

SCENARIO(the_files_jump_table_sets_the_characters_jump_and_leaves_the_rest)
{
	TKnight Player;
	auto* Jump = Player.Character->CreateDefaultSubobject<UForgiveJumpComponent>(TEXT("Jump"));
	Jump->BufferWindow = 0.2f;
	Jump->WallJump.bEnabled = true;
	Player.Start();
	EXPECT(!Jump->WallJump.bEnabled);
	EXPECT(Near(Jump->CoyoteWindow, 0.15) && Jump->BufferWindow == 0.2f &&
		Player.Character->JumpMaxCount == 3);
}

SCENARIO(an_ability_gets_the_release_of_a_button_or_of_a_pattern)
{
	int32 Releases = 0;
	TAbilityClass<UGameplayAbility> Aim;
	Aim.Defaults.Montage = NewObject<UAnimMontage>();
	Aim.Defaults.Released = [&] { ++Releases; };
	FCaster Plain;
	TKnight<FCaster> Knight;
	Plain.Define(Light);
	for (FCaster* Player : {&Plain, static_cast<FCaster*>(&Knight)})
	{
		Player->Character->GetMesh()->DoubleAnimInstance = NewObject<UAnimInstance>();
		Player->Grant(Light, Aim);
		Player->Start();
	}
	const FGameplayAbilitySpec& Spec = *Plain.System->FindAbilitySpecFromClass(&Aim);
	Plain.Press(Light);
	Knight.Hold(1, 5);
	Knight.Hold(3, 5);
	Knight.Hold(1, 5);
	EXPECT(Releases == 0 && Spec.InputPressed);
	Plain.Fire(Light, ETriggerEvent::Completed);
	EXPECT(Releases == 1 && !Spec.InputPressed && Spec.InputID == INDEX_NONE);
	Knight.Hold(0, 5);
	EXPECT(Releases == 2);
}

SCENARIO(each_mistake_around_a_rules_file_gets_one_line)
{
	const auto Logs = [](const TCHAR* Text, auto Spoil)
	{
		const FContext Context(Text);
		TKnight Player;
		Spoil(Player);
		Player.Start();
		Player.Hold(1);
		EXPECT(GDoubleLog.size() == 1 && Logged(Text));
	};
	Logs(TEXT("because of line 16, column"),
		[](auto& Player) { Player.Edit(L"\"24f\"", L"\"0,4s\""); });
	Logs(TEXT("so add State.wet to the project"),
		[](auto& Player) { Player.Edit(L"\"stunned\",", L"\"stunned\", \"wet\","); });
	Logs(TEXT("so add Window.Parry to the project"),
		[](auto& Player) { Player.Edit(L"\"stunned\",", L"\"stunned\", \"Window.Parry\","); });
	Logs(TEXT("a pattern has button 1,"), [](auto& Player) { Player.Set->Buttons.RemoveAt(0); });
	Logs(TEXT("button 2 is left out"),
		[](auto& Player) {
			Player.Set->Buttons.Add({TEXT("Jump"), NewObject<UInputAction>()});
		});
	Logs(TEXT("because it has Rules"), [](auto& Player) { Player.Define(Light); });
}

#if WITH_EDITOR
SCENARIO(a_reloaded_file_changes_the_running_move_and_a_wrong_one_changes_nothing)
{
	TKnight Player;
	Player.Set->RulesFile = TEXT("nothing.toml");
	Player.Set->ReloadRules();
	EXPECT(Logged(TEXT("is missing or empty")) && !Player.Set->Rules.IsEmpty());
	Player.Set->RulesFile = TEXT("Saved/knight.toml");
	const auto Write = [&](std::string Text)
	{
		const std::filesystem::path Folder = DoubleNarrow(*FPaths::DoubleSaved);
		std::filesystem::create_directories(Folder);
		std::ofstream(Folder / "knight.toml") << Text;
	};
	const auto IsValid = [&]
	{
		FDataValidationContext Context;
		return Player.Set->IsDataValid(Context) == EDataValidationResult::Valid;
	};
	std::string Text = KnightRules;
	Write(Text);
	Player.Set->ReloadRules();
	Player.Start();
	Player.Hold(1, 10);
	EXPECT(IsValid());

	Write(Text.replace(Text.find("24f"), 3, "60f"));
	EXPECT(!IsValid());
	Player.Set->ReloadRules();
	Player.Hold(1, 20);
	Write(Text + "oops");
	Player.Set->ReloadRules();
	Player.Hold(1, 20);
	EXPECT(GDoubleLog.size() == 1 && Logged(TEXT("its Rules are left out")));
	EXPECT(Player.Did({Light}) && Player.Intents->GetMove() == Light);
	Player.Hold(3);
	EXPECT(Player.Did({Light, Dodge}));
}
#endif
