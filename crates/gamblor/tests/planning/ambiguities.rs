//! Requests that can be read in two ways are refused until an option settles them.

use gamblor::{Edge, Edges, Number, Problem, Rules, Shell, Table, read};

fn table(files: &[(&str, &str)]) -> Table {
    read::Options::new().tables_in_memory(files).unwrap()
}

fn total(table: &Table, edges: &Edges, rules: &Rules) -> Result<Number, String> {
    let plan = Problem::new(table, edges, rules).and_then(|problem| problem.plan());
    plan.map(|plan| plan.total()).map_err(|error| error.message().text(Shell::CommandLine).to_owned())
}

#[test]
fn named_columns_are_places_only_if_the_request_says_so() {
    let pair = table(&[("f", "step,A,B\n1,10,0\n2,0,10\n")]);
    let refusal = total(&pair, &Edges::implied(), &Rules::new().windows(2)).unwrap_err();
    assert!(["\"A\" and \"B\"", "--value NAME", "--complete"].iter().all(|words| refusal.contains(words)), "{refusal}");
    assert_eq!(total(&pair, &Edges::complete(), &Rules::new()), Ok(20.into()));
    let rules = Rules::new;
    let about_moving = [
        rules().start("A"),
        rules().end("B"),
        rules().pin("1", "A"),
        rules().hops(1),
        rules().min_stay(1),
        rules().max_moves(1),
        rules().move_cost(0),
        rules().edge_cost(0),
    ];
    for rules in about_moving {
        assert_eq!(total(&pair, &Edges::implied(), &rules), Ok(20.into()), "{rules:?}");
    }
    let inspected = Problem::for_inspection(&pair, &Edges::implied()).unwrap();
    assert_eq!(inspected.notes()[0].text(Shell::CommandLine), refusal);
}

#[test]
fn places_are_converted_to_one_unit_or_refused() {
    let cheapest = |files: &[(&str, &str)]| total(&table(files), &Edges::complete(), &Rules::new().minimize().quota(2));
    assert_eq!(cheapest(&[("f", "step,A [€/kWh],B [EUR/MWh]\n1,0.3,120.5\n2,0.1,\n")]), Ok(0.2205.into()));
    assert_eq!(cheapest(&[("a", "step,€/MWh\n1,300\n2,100\n"), ("b", "step,€/kWh\n1,0.2\n2,0.2\n")]), Ok(300.into()));
    assert!(cheapest(&[("f", "step,A [€/kWh],B [ct/kWh]\n1,1,2\n2,1,2\n")]).unwrap_err().contains("different units"));
}

#[test]
fn blank_costs_and_differing_directions_need_an_option() {
    let pair = table(&[("f", "step,A,B\n1,10,0\n2,0,10\n")]);
    let there = Edge::new("A", "B").cost(3);
    let with_blank = Edges::list([there.clone(), Edge::new("A", "B")]);
    assert!(total(&pair, &with_blank, &Rules::new()).unwrap_err().contains("--edge-cost"));
    assert_eq!(total(&pair, &with_blank, &Rules::new().edge_cost(2)), Ok(18.into()));
    for back in [Edge::new("B", "A").cost(1), Edge::new("B", "A").cost(3).duration(2)] {
        let edges = Edges::list([there.clone(), back]);
        assert!(total(&pair, &edges, &Rules::new()).unwrap_err().contains("--directed"));
        assert_eq!(total(&pair, &edges.directed(), &Rules::new()), Ok(17.into()));
    }
    let alike = Edges::list([there, Edge::new("B", "A")]);
    assert_eq!(total(&pair, &alike, &Rules::new().edge_cost(3)), Ok(17.into()));
}
