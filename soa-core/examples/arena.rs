//! Two teams fight. Fighters target each other by key while others die, and a save reloads.
//!
//!     cargo run --release --example arena --features serde,slotmap

use glam::Vec2;
use serde::{Deserialize, Serialize};
use soa_core::{SoaMap, Xy, prelude::*};

const FIGHTERS: u16 = 200;
const DT: f32 = 0.1;

slotmap::new_key_type! { struct FighterKey; }

type Arena = SoaMap<Fighter, FighterKey>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    Knight,
    Archer,
    Scout,
}

#[derive(Soa, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[soa(derive(AsRow, Clone))]
struct Fighter {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    hp: f32,
    kind: Kind,
    team: u8,
    /// The default key is a null one, which finds nothing, as the key of a dead fighter does.
    target: FighterKey,
    #[soa(cold)]
    kills: u32,
    #[soa(cold)]
    name: String,
}

impl Kind {
    /// Its speed, its reach, and its damage in a second.
    fn stats(self) -> (f32, f32, f32) {
        match self {
            Self::Knight => (2.0, 1.5, 30.0),
            Self::Archer => (1.5, 12.0, 6.0),
            Self::Scout => (5.0, 1.0, 14.0),
        }
    }
}

#[vectorize]
impl Fighter {
    fn new(number: u16) -> Self {
        let team = (number % 2) as u8;
        let kind = [Kind::Knight, Kind::Archer, Kind::Scout][usize::from(number % 3)];
        let camp = Vec2::new(f32::from(team) * 80.0, 0.0);
        let (sin, cos) = f32::from(number).sin_cos();
        Self {
            pos: camp + Vec2::new(cos, sin) * f32::from(number).sqrt(),
            vel: Vec2::ZERO,
            hp: 100.0,
            kind,
            team,
            target: FighterKey::default(),
            kills: 0,
            name: format!("{kind:?} {number}"),
        }
    }

    fn is_alive(&self) -> bool {
        self.hp > 0.0
    }

    /// NaN for a friend, which `argmin_by_key` passes over.
    fn distance_as_enemy(&self, of_team: u8, from: Vec2) -> f32 {
        if self.team == of_team { f32::NAN } else { self.pos.distance_squared(from) }
    }

    fn engage(&mut self, enemy: &mut Self) {
        let (speed, reach, damage) = self.kind.stats();
        let to = enemy.pos - self.pos;
        self.vel = if to.length() > reach { to.normalize() * speed } else { Vec2::ZERO };
        if self.vel == Vec2::ZERO && enemy.is_alive() {
            enemy.hp -= damage * DT;
            self.kills += u32::from(!enemy.is_alive());
        }
    }

    fn summary(&self) -> String {
        format!("{} of team {}, with {} kills", self.name, self.team, self.kills)
    }
}

/// Returns whether anyone still has an enemy.
fn frame(arena: &mut Arena) -> bool {
    let mut fighting = false;
    for index in 0..arena.len() {
        let (keys, fighters) = arena.as_slices();
        let (key, fighter) = (keys[index], fighters.at(index));
        let (team, pos, mut target) = (*fighter.team, fighter.pos.get(), *fighter.target);
        if !arena.contains_key(target) {
            let nearest = fighters.argmin_by_key(|it| it.as_row().distance_as_enemy(team, pos));
            target = nearest.map_or_else(FighterKey::default, |row| keys[row]);
            *arena.at_mut(key).target = target;
        }
        fighting |= arena.update_pair(key, target, Fighter::engage).is_some();
    }
    arena.update_retain(|fighter| {
        fighter.pos += fighter.vel * DT;
        fighter.is_alive()
    });
    fighting
}

fn main() -> serde_json::Result<()> {
    let mut arena = Arena::with_key();
    for number in 0..FIGHTERS {
        arena.insert(Fighter::new(number));
    }
    while arena.len() > usize::from(FIGHTERS) * 3 / 4 {
        frame(&mut arena);
    }
    let save = serde_json::to_string(&arena)?;
    println!("Saved {} fighters in {} bytes.", arena.len(), save.len());

    let mut reloaded: Arena = serde_json::from_str(&save)?;
    while frame(&mut arena) {}
    while frame(&mut reloaded) {}
    assert_eq!(reloaded.as_slices(), arena.as_slices());
    println!("The reloaded fight ended the same way, with {} left.", reloaded.len());

    reloaded.sort_by_key(|fighter| std::cmp::Reverse(*fighter.kills));
    for fighter in reloaded.values().take(3) {
        println!("  {}", fighter.as_row().summary());
    }
    Ok(())
}
