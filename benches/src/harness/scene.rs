//! Variants for a loop that runs once a frame over rows of its own type.

use std::fmt::Debug;
use std::hint::black_box;
use std::marker::PhantomData;
use std::rc::Rc;

use super::{Label, Outcome, Record, Rng, Schedule, Variant};
use crate::world::motion::DT;

/// The starting rows of a loop, and the input that it reads, such as a configuration.
pub(crate) struct Scene<Row, Input> {
    rows: Rc<[Row]>,
    input: Rc<Input>,
    schedule: Schedule,
}

impl<Row: Clone + Debug + 'static, Input: 'static> Scene<Row, Input> {
    pub(crate) fn new(rows: usize, new_row: fn(&mut Rng) -> Row, input: Input) -> Self {
        let mut rng = Rng::new();
        Self::of((0..rows).map(|_| new_row(&mut rng)).collect(), input)
    }

    pub(crate) fn of(rows: Vec<Row>, input: Input) -> Self {
        Self { rows: rows.into(), input: Rc::new(input), schedule: Schedule::Brief }
    }

    pub(crate) fn scheduled(self, schedule: Schedule) -> Self {
        Self { schedule, ..self }
    }

    /// `frame` gets the rows in its own container, the input, and the time step. The compiler knows
    /// none of their values.
    pub(crate) fn variant<Store, Answer>(
        &self,
        label: Label,
        frame: fn(&mut Store, &Input, f32) -> Answer,
    ) -> Variant
    where
        Store: Clone + IntoIterator + FromIterator<Store::Item> + 'static,
        Store::Item: From<Row> + Into<Row>,
        Answer: Debug + 'static,
    {
        let (rows, input) = (Rc::clone(&self.rows), Rc::clone(&self.input));
        let setup = move || State {
            store: rows.iter().cloned().map(Store::Item::from).collect::<Store>(),
            answer: None,
            row: PhantomData::<Row>,
        };
        Variant::new(label, self.schedule, setup, move |state| {
            state.answer = Some(black_box(frame)(&mut state.store, &input, black_box(DT)));
        })
    }
}

struct State<Store, Row, Answer> {
    store: Store,
    /// What the last frame returned.
    answer: Option<Answer>,
    row: PhantomData<Row>,
}

impl<Store, Row: Debug, Answer: Debug> Record for State<Store, Row, Answer>
where
    Store: Clone + IntoIterator<Item: Into<Row>>,
{
    fn record(&self, outcome: &mut Outcome) {
        for row in self.store.clone() {
            outcome.add_printed(&row.into());
        }
        outcome.add_printed(&self.answer);
    }
}
