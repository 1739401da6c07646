//! `gamblor dispatch`, and `gamblor check` of what it saves.

use serde_json::{Value, json};

use crate::{Folder, stderr, stdout};

/// An hour for each value, from midnight on 1 May 2024, in UTC.
fn series(heading: &str, values: &[f64]) -> String {
    let rows = values.iter().enumerate().map(|(hour, value)| format!("2024-05-01T{hour:02}:00Z,{value}\n"));
    format!("time,{heading}\n{}", rows.collect::<String>())
}

fn folder(site: &str) -> Folder {
    Folder::with(&[
        ("prices.csv", &series("price [€/kWh]", &[10.0, 50.0, 20.0, 21.0, 100.0])),
        ("solar.csv", &series("sun [kW]", &[1.0, 1.0, 0.0, 0.0, 0.0])),
        ("demand.csv", &series("use", &[0.0, 0.0, 1000.0, 1000.0, 1000.0])),
        ("site.toml", site),
    ])
}

const SITE: &str = r#"tz = "UTC"
prices = "prices.csv"

[battery]
capacity = "1kWh"
power = "1kW"
charge-efficiency = "100%"
discharge-efficiency = "90%"
"#;

const CAR: &str = "\n[[load]]\nname = \"car\"\npower = \"7kW\"\nenergy = \"10kWh\"\n";

#[track_caller]
fn dispatch(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&stdout(&folder.run(&format!("dispatch {arguments} --format json")).success())).unwrap()
}

fn column(dispatch: &Value, name: &str) -> Value {
    dispatch["steps"].as_array().unwrap().iter().map(|step| step[name].clone()).collect()
}

#[test]
fn a_file_and_flags_state_the_same_site_and_a_flag_overrules_the_file() {
    let folder = folder(SITE);
    let from_file = dispatch(&folder, "site.toml");
    assert_eq!(from_file["total"], -105);
    assert_eq!(column(&from_file, "battery"), json!([1, -0.9, 1, 0, -0.9]));
    let flags = "prices.csv --capacity 1kWh --power 1kW --charge-efficiency 100% --discharge-efficiency 90%";
    assert_eq!(dispatch(&folder, flags), from_file);
    assert_eq!(dispatch(&folder, "site.toml --efficiency 100%")["total"], -120);
    assert_eq!(dispatch(&folder, "site.toml --no-grid-charging")["total"], 0);
    folder.write("site.toml", format!("{SITE}no-grid-charging = true"));
    assert_eq!(dispatch(&folder, "site.toml --no-grid-charging=false")["total"], -105);
}

#[test]
fn a_constant_price_takes_the_steps_of_the_house_and_paths_are_relative_to_the_file() {
    let house = "prices = \"3/kWh\"\nsell = \"1/kWh\"\nsolar = \"solar.csv\"\ndemand = { file = \"demand.csv\", unit = \"W\" }\n";
    let folder = folder(&format!("{house}[battery]\ncapacity = \"1kWh\"\npower = \"1kW\"\nefficiency = \"100%\""));
    let done = crate::gamblor(["dispatch", "--format", "csv"]).arg(folder.path("site.toml")).assert().success();
    let csv = stdout(&done);
    let mut lines = csv.lines();
    assert_eq!(lines.next(), Some("step,time,buy,sell,demand,solar,curtailed,battery,grid,level,mode,cost"));
    assert_eq!(lines.next(), Some("1,2024-05-01T00:00Z,3,1,0,1,0,1,0,1,follow,0"));
    assert_eq!(dispatch(&folder, "site.toml")["total"], 5);
}

#[test]
fn a_constant_price_takes_the_steps_between_the_readings_of_a_register() {
    let readings = series("kWh", &[9000.0, 9002.0, 9003.0, 9006.0]);
    let folder = Folder::with(&[("meter.csv", &readings)]);
    for meter in ["meter.csv", "meter.csv[labels=end]"] {
        let best =
            dispatch(&folder, &format!("--prices 2/kWh --sell 0/kWh --demand {meter} --capacity 1kWh --power 1kW"));
        assert_eq!(column(&best, "demand"), json!([2, 1, 3]), "{meter}");
        assert_eq!(best["steps"][0]["time"], "2024-05-01T00:00Z", "{meter}");
        assert_eq!(best["total"], 12, "{meter}");
    }
}

#[test]
fn the_step_in_progress_lasts_what_is_left_and_now_says_what_to_do() {
    let folder = folder(&format!("{SITE}{CAR}"));
    let best = dispatch(&folder, "site.toml --at 00:30 --initial 0%");
    assert_eq!(best["steps"][0]["level"], 0.5);
    assert_eq!(best["now"]["loads"], json!({"car": 7}));
    assert_eq!(best["now"]["until"], "2024-05-01T01:00Z");
    assert_eq!(best["loads"][0]["windows"][1]["until"], "2024-05-01T02:55:43Z");
    assert!(stderr(&folder.run("dispatch site.toml --at 00:30").code(2)).contains("initial"));
}

/// A time with an offset spares a table in memory the reader, and the same time by the local clock does not.
#[test]
fn a_table_in_memory_gives_one_dispatch_however_the_present_is_spelt() {
    use gamblor::site::{Battery, Load, Site};
    use gamblor::{Labels, Rules, Series, Table};

    let noon = 1_774_695_600; // 2026-03-28T12:00+01:00, before the clocks go forward.
    let starts = (0..48).map(|hour| noon + 3600 * hour);
    let labels = Labels::times(starts, std::time::Duration::from_secs(1), Some("Europe/Berlin")).unwrap();
    let prices: Vec<f64> = (0..48).map(|hour| f64::from(hour * 7 % 11)).collect();
    let table = Table::from_cells(prices, 1).unwrap().with_labels(labels).unwrap();
    let car = Load::new("car", Rules::new()).set("power", "7kW").set("energy", "9kWh").set("per", "day");
    let site =
        Site::new().tz("Europe/Berlin").prices(Series::from(table).unit("€/kWh")).load(car.hours("11:00..07:00"));
    let site = site.battery(Battery::new().capacity("5kWh").power("2kW").initial("50%"));
    let json = |at: &str| {
        let mut out = Vec::new();
        gamblor::write::dispatch_json(&site.clone().at(at).dispatch().unwrap(), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    };
    for time in ["11:59:59", "12:00:00", "12:00:59", "12:20:30", "12:59:59", "13:00:00"] {
        assert_eq!(json(&format!("2026-03-28T{time}+01:00")), json(&format!("2026-03-28T{time}")), "{time}");
    }
}

#[test]
fn the_loads_share_steps_as_fine_as_any_of_them_needs() {
    let washer =
        "[[load]]\nname = \"washer\"\nprofile = [\"2kW:30m\", \"1kW:1h\"]\nfrom = \"01:00\"\nuntil = \"04:00\"\n";
    let best = dispatch(&folder(&format!("{SITE}{CAR}{washer}")), "site.toml");
    assert_eq!(best["steps"].as_array().unwrap().len(), 10);
    assert_eq!(
        best["loads"][1]["windows"],
        json!([{"first": 5, "last": 7, "from": "2024-05-01T02:00Z", "until": "2024-05-01T03:30Z"}])
    );
}

#[test]
fn a_bare_count_of_steps_is_refused_beside_a_finer_series() {
    let pump = "[[load]]\nname = \"pump\"\npower = \"1kW\"\nquota = 3\n";
    let folder = folder(&format!("{SITE}{pump}"));
    assert_eq!(dispatch(&folder, "site.toml")["loads"][0]["energy"], 3);
    let said = stderr(&folder.run("dispatch site.toml --fee 1/kWh@00:30..02:00").code(2));
    assert!(said.contains("line 9: load \"pump\"") && said.contains("`quota`"), "{said}");
}

#[test]
fn every_mistake_names_its_line() {
    let site = format!("{SITE}{CAR}");
    for (right, wrong, words) in [
        ("capacity =", "capasity =", "line 5: unknown key \"capasity\"; did you mean \"capacity\"?"),
        ("capacity =", "tax = \"19%\"\ncapacity =", "line 5: unknown key \"tax\"; it belongs at the top"),
        ("energy =", "enrgy =", "line 13: unknown key \"enrgy\"; did you mean \"energy\"?"),
        ("[battery]", "[batery]", "line 4: unknown key \"batery\"; did you mean \"battery\"?"),
        ("[battery]", "[[battery]]", "line 4: `battery`: a site has one at most"),
        ("\"1kWh\"", "1kWh", "line 5: this is not TOML"),
        ("\"1kWh\"", "1", "line 5: `capacity`: \"1\" is not an energy"),
        ("\"1kWh\"", "\"-1kWh\"", "line 5: `capacity`: -1kWh is negative"),
        ("capacity = \"1kWh\"", "", "line 4: a battery needs a capacity"),
        ("\"90%\"", "\"190%\"", "line 8: `discharge-efficiency`: 190% is not between 1% and 100%"),
        ("\"90%\"", "\"90%\"\ninitial = \"2kWh\"", "line 9: `initial`: 2kWh is not between empty and the capacity"),
        ("\"90%\"", "\"90%\"\nwear = \"1$/kWh\"", "line 9: `wear`: it is in $"),
        ("\"UTC\"", "\"Mars\"", "line 1: "),
        ("\"UTC\"", "\"UTC\"\nfrom = \"soon\"", "line 2: "),
        ("prices.csv", "absent.csv", "line 2: `prices`: "),
        ("prices.csv", "demand.csv", "line 2: `prices`: nothing shows the unit"),
        ("\"UTC\"", "\"UTC\"\nsolar = \"solar.csv\"", "line 2: with `solar`, say what a kWh sold earns"),
        ("\"UTC\"", "\"UTC\"\nsell = \"prices\"\ndemand = \"demand.csv\"", "line 3: "),
        ("\"UTC\"", "\"UTC\"\nfee = [\"0.1\"]", "line 2: "),
        ("\"10kWh\"", "\"10kW\"", "line 13: `energy`: \"10kW\" is not an energy"),
        ("power = \"7kW\"", "", "line 10: load \"car\": it needs a power"),
        ("\"car\"", "\"grid\"", "line 11: `name`: \"grid\" is a column of the output"),
    ] {
        let said = stderr(&folder(&site.replacen(right, wrong, 1)).run("dispatch site.toml").code(2));
        assert!(said.contains(&format!("site.toml, {words}")) && !said.contains("--"), "{wrong}: {said}");
    }
}

#[test]
fn a_step_with_no_price_is_an_error_and_an_impossible_site_has_status_1() {
    let folder = folder(&format!("{SITE}{CAR}"));
    assert!(stderr(&folder.run("dispatch site.toml --import-limit 2kW").code(1)).contains("car"));
    folder.write("prices.csv", folder.read("prices.csv").replace(",20\n", ",\n"));
    assert!(stderr(&folder.run("dispatch site.toml").code(2)).contains("step 3 (2024-05-01T02:00Z) has no price"));
}

#[test]
fn check_scores_a_saved_dispatch_again_and_names_what_is_broken() {
    let folder = folder(&format!("{SITE}{CAR}window-cost = 2\n"));
    for flags in ["", "--at 00:20 --initial 10% --fee 1/kWh --tax 10% --power 2kW"] {
        let saved = dispatch(&folder, &format!("site.toml {flags}"));
        folder.write("saved.json", saved.to_string());
        let line = format!("check site.toml {flags} --plan saved.json");
        assert!(stdout(&folder.run(&line).success()).contains("legal, and none is cheaper"));
        let scored: Value =
            serde_json::from_str(&stdout(&folder.run(&format!("{line} --format json")).success())).unwrap();
        assert!((scored["total"].as_f64().unwrap() - saved["total"].as_f64().unwrap()).abs() < 1e-6);
        assert_eq!(scored["loads"], saved["loads"]);
    }
    let saved = dispatch(&folder, "site.toml");
    for (pointer, value, words) in [
        ("/steps/0/battery", json!(0.5), "step 1"),
        ("/loads/0/windows/0/until", json!("2024-05-01T00:30Z"), "load \"car\""),
        ("/steps/1/loads/car", json!(3), "is said to draw 3 kW"),
        ("/loads/0/name", json!("bus"), "no load \"bus\""),
        ("/steps", json!([saved["steps"][0]]), "has 1 steps, but the site has 5"),
        ("/steps/0/time", json!("2024-05-02T00:00Z"), "begins at"),
    ] {
        let mut edited = saved.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        folder.write("saved.json", edited.to_string());
        let said = stderr(&folder.run("check site.toml --plan saved.json").code(1));
        assert!(said.contains(words), "{said}");
    }
    assert!(stderr(&folder.run("check site.toml solar.csv --plan saved.json").code(2)).contains("one FILE"));
    folder.write("saved.json", dispatch(&folder, "site.toml --no-grid-charging").to_string());
    assert!(stdout(&folder.run("check site.toml --plan saved.json").success()).contains("cheaper by at most 105.00 €"));
}

#[test]
fn the_key_unit_does_not_replace_the_unit_of_a_price_silently() {
    let house = "sell = \"prices\"\nsolar = \"solar.csv\"\n";
    let folder = folder(&format!("{house}prices = \"demand.csv\"\nunit = \"€/MWh\"\n"));
    let last_price = |arguments: &str| dispatch(&folder, arguments)["steps"][4]["buy"].clone();
    assert_eq!(last_price("site.toml"), 1);
    assert_eq!(last_price("site.toml --unit €/kWh"), 1000);
    assert_eq!(last_price("site.toml --prices 3/kWh"), 3);
    assert_eq!(last_price("site.toml --prices demand.csv[€/kWh]"), 1000);
    assert_eq!(last_price("site.toml --prices 3/kWh --unit €/kWh"), 3);
    for prices in ["3/kWh", "demand.csv[ct/kWh]"] {
        let said = stderr(&folder.run(&format!("dispatch site.toml --prices {prices} --unit €/MWh")).code(2));
        assert!(said.contains("--unit: the series is in "), "{said}");
    }
}

#[test]
fn the_name_of_a_section_is_no_key() {
    for section in ["battery", "load", "home_assistant"] {
        let refusal = gamblor::site::Site::new().set(section, "10kWh").unwrap_err();
        assert!(refusal.to_string().contains("is a section"), "{refusal}");
    }
}

/// A report leaves out the folders of these files, and may not replace them.
#[test]
fn a_loads_file_is_an_input_even_if_the_load_reads_a_sensor() {
    let load =
        "[[load]]\nname = \"car\"\npower = \"7kW\"\nenergy = { entity = \"sensor.need\" }\ncarbon = \"solar.csv\"\n";
    let folder = folder(&format!("{SITE}{load}"));
    let site = gamblor::site::Site::read(folder.path("site.toml")).unwrap();
    assert_eq!(site.paths(), ["site.toml", "prices.csv", "solar.csv"].map(|name| folder.path(name)));
}

#[test]
fn a_series_in_a_site_file_takes_the_options_that_its_refusal_names() {
    let site = |options: &str| {
        format!(
            "tz = \"UTC\"\nprices = \"prices.csv\"\nsell = \"0\"\ndemand = {{ file = \"meter.csv\", value = \"use\"{options} }}"
        )
    };
    let folder = folder(&site(""));
    let quarters = (0..8).map(|quarter| format!("2024-05-01T{:02}:{:02}Z,1\n", 8 + quarter / 4, quarter % 4 * 15));
    folder.write("meter.csv", series("use [kWh]", &[2.0; 8]) + &String::from_iter(quarters));
    assert!(stderr(&folder.run("dispatch site.toml").code(2)).contains("`every = \"15m\"`"));
    for option in [", every = \"15m\"", ", until = \"2024-05-01 06:00\""] {
        folder.write("site.toml", site(option));
        assert_eq!(dispatch(&folder, "site.toml")["total"], 402, "{option}");
    }
    folder.write("site.toml", site(", until = \"2024-05-01 03:00\""));
    assert!(stderr(&folder.run("dispatch site.toml").code(2)).contains("`demand = \"meter.csv\"`: it ends too early"));
}

#[test]
fn a_bill_that_is_below_the_best_says_what_it_ignores() {
    let house = "prices = \"3/kWh\"\nsell = \"1/kWh\"\ndemand = { file = \"demand.csv\", unit = \"W\" }\n";
    let battery = "[battery]\ncapacity = \"1kWh\"\npower = \"1kW\"\nefficiency = \"100%\"\ninitial = \"100%\"";
    let text = stdout(&folder(&format!("{house}{battery}")).run("dispatch site.toml").success());
    assert!(text.contains("it would be 6.00: 3.00 less, if the final level and costs outside"), "{text}");
}
