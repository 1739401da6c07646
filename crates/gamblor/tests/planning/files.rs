//! What a file says besides its rewards reaches the planner.

use gamblor::{Edges, Problem, Rules, read};

#[test]
fn adj_is_one_way_and_its_diagonal_allows_staying() {
    let total = |adj: &str| {
        let table = read::puzzle(&format!("wins1 = [1, 5, 0]\nwins2 = [0, 2, 9]\nadj = {adj}")).unwrap();
        Problem::new(&table, &Edges::implied(), &Rules::new()).unwrap().plan().unwrap().total().to_string()
    };
    assert_eq!(["[[1,1],[0,1]]", "[[1,0],[1,1]]", "[[0,1],[0,1]]"].map(total), ["15", "6", "12"]);
}

#[test]
fn an_infinity_is_closed_unless_it_would_be_chosen() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "step,A,B\n1,0.1,-inf\n2,0.2,\n").unwrap();
    let table = read::Options::new().missing(read::Missing::Zero).table(&file).unwrap();
    let total = |rules| Problem::new(&table, &Edges::line(), &rules)?.plan().map(|plan| plan.total().to_string());
    assert_eq!(total(Rules::new()).unwrap(), "0.3");
    assert!(
        total(Rules::new().minimize()).unwrap_err().to_string().contains("line 2, place \"B\": the reward is infinite")
    );
}
