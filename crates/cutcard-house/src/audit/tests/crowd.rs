//! Players and a pit boss who do at random all that can be done at a table, wisely or not.

use std::sync::Arc;

use cutcard_core::{Money, Move, Seat, SideStakes, Wager};
use cutcard_table::record::{BotPlan, Occupant, Reaction};
use cutcard_table::{
    Answer, Input, PitOrder, PlayerCommand, PlayerId, PlayerOrder, Prompt, Restart, SeatView,
    Settings, Status, View,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

pub(super) struct Crowd {
    random: ChaCha8Rng,
    pub(super) people: Vec<Occupant>,
    commands: u64,
}

impl Crowd {
    /// The last of `players` sits as a bot does.
    pub(super) fn new(seed: u64, players: &[PlayerId]) -> Crowd {
        let person = |&player: &PlayerId| Occupant { player, name: "Guest".to_owned(), bot: None };
        let mut people: Vec<_> = players.iter().map(person).collect();
        let plan = BotPlan { player: String::new(), chart: String::new() };
        people.last_mut().unwrap().bot = Some(Arc::new(plan));
        Crowd { random: ChaCha8Rng::seed_from_u64(seed), people, commands: 0 }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    pub(super) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub(super) fn settings(&mut self) -> Settings {
        let (is_spanish, is_free) = self.pick(&[(false, false), (true, false), (false, true)]);
        let own_line = json!({"name": "a seven", "odds": "5:2", "when": {"ranks": 7}});
        let rules: Value = json!({
            "spanish_decks": is_spanish,
            "player_21_wins": is_spanish,
            "bonus_21": is_spanish,
            "double_rescue": is_spanish,
            "max_doubles": if is_spanish { 3 } else { 1 },
            "charlie": self.pick(&[0, 5]),
            "dealer_22": if is_free { "push" } else { "bust" },
            "free_doubles": is_free,
            "free_splits": is_free,
            "buster": self.pick(&[json!(false), json!([250, 50, 12, 4, 2, 2])]),
            "sevens": {"looks_at": self.pick(&["hand", "each-card-and-upcard"]), "lines": [own_line]},
            "decks": self.pick(&[1, 1, 2]),
            "shuffle": self.pick(&["cut-card", "cut-card", "continuous"]),
            "penetration": self.pick(&[0.5, 0.95, 0.95]),
            "hole_card": self.pick(&["peek", "peek-ace", "none"]),
            "surrender": self.pick(&["late", "early"]),
            "max_bet": self.pick(&[500, 1000]),
            "natural": self.pick(&["3:2", "6:5"]),
        });
        let settings = json!({
            "name": self.pick(&["North", "South"]),
            "rules": rules,
            "pace": self.pick(&["instant", "normal"]),
            "turn_seconds": self.pick(&[None, Some(5)]),
            "bet_seconds": self.pick(&[None, Some(5)]),
        });
        serde_json::from_value(settings).unwrap()
    }

    /// What somebody does next at this table.
    pub(super) fn input(&mut self, view: &View) -> Input {
        if view.status == Status::Paused && self.one_in(4) {
            return Input::Pit(PitOrder::Resume.into());
        }
        if self.one_in(120) {
            let somebody = self.pick(&self.people.clone()).player;
            return self.pick(&[
                Input::Restart(Restart::Plain),
                Input::Restart(Restart::FromBackup),
                Input::OverLimit(somebody),
            ]);
        }
        if self.one_in(25) {
            return Input::Pit(self.pit_order(view).into());
        }
        let (player, order) = match view.prompts.first() {
            _ if view.seats.len() < 3 || self.one_in(20) => {
                let (seat, buy_in) = (self.pick(&Seat::ALL), self.pick(&[25, 100, 300, 5000]));
                let index = self.below(self.people.len());
                (self.people[index].player, PlayerOrder::Sit { seat, buy_in: Money::units(buy_in) })
            }
            _ if self.one_in(30) => {
                let player = self.pick(&self.people.clone()).player;
                let react = PlayerOrder::React { reaction: Reaction::Wow, seat: None };
                let back = PlayerOrder::Back { seat: None };
                let orders = [PlayerOrder::Queue {}, PlayerOrder::LeaveQueue {}, react, back];
                (player, self.pick(&orders))
            }
            Some(_)
                if let Some(held) = view.seats.iter().find(|held| !held.early.is_empty())
                    && self.one_in(2) =>
            {
                let choices = [Some(self.pick(&held.early)), Some(Move::Double), None];
                let (cards, action) = (held.hands[0].cards.clone(), self.pick(&choices));
                let order =
                    PlayerOrder::Decide { seat: held.seat, round: view.round, cards, action };
                (held.player_id, order)
            }
            Some(prompt) if !self.one_in(8) => {
                let held = view.seats.iter().find(|held| held.seat == prompt.seat).unwrap();
                (held.player_id, self.answer(prompt))
            }
            _ => {
                let waited_for = view.seats.iter().find(|held| !held.ready);
                let held = match waited_for.filter(|_| !self.one_in(3)) {
                    Some(held) => held.clone(),
                    None => self.pick(&view.seats),
                };
                (held.player_id, self.between_rounds(view, &held))
            }
        };
        self.command(player, order)
    }

    /// No timer runs for a bot, so a round that asks one waits for this.
    pub(super) fn bots_answer(&mut self, view: &View) -> Option<Input> {
        let (bot, prompt) = view.seats.iter().filter(|held| held.bot).find_map(|held| {
            Some((held.player_id, view.prompts.iter().find(|prompt| prompt.seat == held.seat)?))
        })?;
        let order = self.answer(prompt);
        Some(self.command(bot, order))
    }

    fn command(&mut self, player: PlayerId, order: PlayerOrder) -> Input {
        self.commands += 1;
        let renames = self.one_in(100);
        let who = self.people.iter_mut().find(|who| who.player == player).unwrap();
        if renames {
            who.name = format!("Guest {}", self.commands);
        }
        Input::Player(who.clone(), PlayerCommand { id: self.commands.to_string(), order })
    }

    fn answer(&mut self, prompt: &Prompt) -> PlayerOrder {
        let answer = Answer { seat: prompt.seat, turn: prompt.turn, amount: None };
        PlayerOrder::answering(self.pick(&prompt.legal), answer)
    }

    fn between_rounds(&mut self, view: &View, held: &SeatView) -> PlayerOrder {
        let seat = held.seat;
        match self.below(40) {
            0 => PlayerOrder::Leave { seat },
            1 => PlayerOrder::ClearBet { seat },
            2..=5 => {
                let seed = self.random.next_u64().to_string();
                PlayerOrder::Seed { commitment: view.shoe.next_commitment, seed, seat: None }
            }
            _ if held.chips < Money::units(15) => {
                PlayerOrder::AddChips { seat, amount: Money::units(100) }
            }
            7.. if held.wager.is_some() && held.hands.is_empty() => {
                PlayerOrder::Deal { seat: None }
            }
            _ => {
                let stake = |&bet| (bet, Money::units(self.pick(&[0, 0, 1])));
                let side = SideStakes::new(view.rules.side_bets.keys().map(stake)).unwrap();
                let ante = Money::units(self.pick(&[10, 15, 25]));
                PlayerOrder::betting(seat, Wager { ante, side })
            }
        }
    }

    fn pit_order(&mut self, view: &View) -> PitOrder {
        let reason = "a drill".to_owned();
        match self.below(6) {
            0 => PitOrder::Pause,
            1 => PitOrder::Shuffle { reason },
            2 => PitOrder::Void { reason },
            3 if !view.seats.is_empty() => {
                PitOrder::Remove { player: self.pick(&view.seats).player_id, reason }
            }
            _ => PitOrder::Change(self.settings()),
        }
    }
}
