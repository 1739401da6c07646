problem_format_version: 2025-09
type: [scoring]
validation: default
validator_flags: case_sensitive float_tolerance 1e-6
output_validator_args: [space_change_sensitive, float_relative_tolerance, 0.1]
limits:
  time_limit: 1.5
  memory: 256
constants: {most: 100, error: {value: 1e-6, tex: "10^{-6}"}}
