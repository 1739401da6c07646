//! What unchecked loads and threads rely on cannot be broken from safe code.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gamblor_kernel::{ArcKind, Backend, Forced, Graph, Kernel, Prepared, Settings, Stage, Timetable};

use crate::case::Case;
use crate::{TINY, seeds};

fn is_refused<R>(work: impl FnOnce() -> R) -> bool {
    catch_unwind(AssertUnwindSafe(work)).is_err()
}

#[test]
fn an_ill_formed_graph_is_refused() {
    assert!(!is_refused(|| Graph::listed(3, 1, vec![(2, 0, 0)])));
    assert!(is_refused(|| Graph::listed(3, 1, vec![(3, 0, 0)])));
    assert!(is_refused(|| Graph::listed(3, 1, vec![(0, 3, 0)])));
    assert!(is_refused(|| Graph::listed(3, 0, vec![(0, 1, 0)])));
    assert!(is_refused(|| Graph::matrix(2, &[0; 9])));
    assert!(is_refused(|| Graph::grid(usize::MAX / 2 + 2, 2, false, 0)));
}

#[test]
fn an_ill_formed_model_or_timetable_is_refused() {
    let case = || Case::<i32>::decoding(&mut seeds(1).next().unwrap().1, TINY);
    let faults: [fn(&mut Case<i32>); 5] = [
        |case| case.model.graphs = [Graph::complete(case.model.places + 1, 0)].into(),
        |case| case.model.stay = Some([].into()),
        |case| case.model.arcs[1][0].from = 1,
        |case| case.model.arcs[1][1].to = 1,
        |case| case.model.arcs[1][1].kind = ArcKind::Move(1),
    ];
    for (index, fault) in faults.into_iter().enumerate() {
        let mut case = case();
        fault(&mut case);
        assert!(is_refused(|| Prepared::new(case.model)), "fault {index}");
    }

    let settings = Settings { backend: Backend::chosen(), threads: None, afford: &|_| true, forced: Forced::default() };
    let refuses = |stage| {
        let mut timetable = Timetable::default();
        let stage = timetable.add(stage);
        timetable.push(stage, 1);
        is_refused(|| Case { timetable, ..case() }.search(settings, i32::best_path))
    };
    assert!(!refuses(Stage::default()));
    assert!(refuses(Stage { arcs: 1, ..Stage::default() }));
    assert!(refuses(Stage { gate: Some([case().model.places].into()), ..Stage::default() }));
    assert!(refuses(Stage { final_states: [1].into(), ..Stage::default() }));
}
