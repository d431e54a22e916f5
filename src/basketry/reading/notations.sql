-- The ways in which ids, numbers and dates are written, as DuckDB macros. A `read_` macro gives null
-- for text that is not written its way, so which notations fit a whole column is a plain query.

create macro is_missing(text) as lower(trim(coalesce(text, ''))) in (
    '', '-', '?', 'na', 'n/a', 'nan', 'nat', 'null', 'none', '\n',
    '#n/a', '#value!', '#div/0!', '#ref!', '#name?', '#num!'
);
create macro is_code(text) as regexp_matches(text, '^(0\d|\d{19})');

-- Ids. The range tests spare most values a slower function.
create macro one_spelling(text) as
nfc_normalize(if(contains(text, chr(160)), replace(text, chr(160), ' '), text));
-- White space is what the dbt project trims. Copy and paste leaves the last two kinds.
create macro trimmed(text) as case
    when text between '!' and '~' and right(text, 1) between '!' and '~' then text
    when text < '!' or right(text, 1) < '!' or contains(text, chr(160)) or contains(text, chr(12288))
        then nullif(trim(text, e' \t\r\n' || chr(160) || chr(12288)), '')
    else text
end;
create macro real_id(text) as case
    when text between '0' and ':' then text
    when not is_missing(text) and lower(text) not in ('(null)', '<na>') then nfc_normalize(text)
end;
create macro is_rounded(text) as
case when contains(text, '+') then regexp_full_match(text, '\d([.,]\d{1,14})?[eE]\+(09|[1-9]\d)') end;
-- A value as it would be written. pandas and Excel store whole ids as floats. Beyond 2^53 a float
-- has lost digits, and is written as a spreadsheet would, for is_rounded.
create macro as_text(value) as case
    when typeof(value) = 'BLOB' then decode(value::blob)
    when suffix(typeof(value), ']') then to_json(value)::varchar
    when typeof(value) = 'VARCHAR' then trimmed(value::varchar)
    when typeof(value) not in ('DOUBLE', 'FLOAT') then value::varchar
    when isnan(value::double) then null
    when abs(value::double) >= 2 ** 53 then printf('%.14e', value::double)
    when value::double % 1 = 0 then value::bigint::varchar
    else value::varchar
end;
create macro is_filled(value) as case
    when typeof(value) = 'VARCHAR' and value::varchar between '!' and '~' then true
    else as_text(value) is not null
end;
-- Two times of one day do not differ.
create macro day_of(value) as regexp_replace(value::varchar, '[ T]\d+:\d\d.*', '');
create macro differ(low, high) as case when low < high then day_of(low) != day_of(high) end;

-- Numbers
create macro bare_number(text) as trim(regexp_replace(
    regexp_replace(replace(text, '−', '-'), '[\x{a0}\x{202f}''’]', ' ', 'g'),
    '[A-Z]{0,2}[$]|[€£¥₩₹원円]|USD|EUR|GBP|CHF|KRW|(kr|Rs)[.,]?|zł', '', 'g'
));
-- Accountants write -5 as (5) or 5-.
create macro minus_in_front(text) as regexp_replace(text, '^\((.+)\)$|^(.+)-$|^- +(.+)$', '-\1\2\3');
create macro grouped_number(text) as case
    when regexp_full_match(text, '[-+]?(\d*|[1-9]\d{0,2}([, ]\d{2,3})*[, ]\d{3})(\.\d*)?([eE][-+]?\d\d?)?')
        then try_cast(translate(text, ', ', '') as double)
end;
create macro read_point(text) as case
    when regexp_full_match(text, '-?\d+(\.\d+)?') then text::double
    else grouped_number(minus_in_front(bare_number(text)))
end;
create macro read_comma(text) as read_point(translate(text, ',.', '.,'));

-- Dates. The time zone is dropped: a time is the one on the shop's clock.
create macro spaced(text) as trim(regexp_replace(
    regexp_replace(text, '(:\d\d)(?:([.,]\d{1,6})\d*)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)? *$', '\1\2'),
    '[-/., \x{a0}\x{202f}년월일年月日]+', ' ', 'g'
));
create macro parse_as(text, day) as try_strptime(spaced(text), [
    day || ' %H:%M:%S', day || ' %H:%M', day, day || 'T%H:%M:%S', day || 'T%H:%M',
    day || ' %H:%M:%S %f', day || 'T%H:%M:%S %f', day || ' %I:%M:%S %p', day || ' %I:%M %p'
]);
create macro short_month(text) as regexp_replace(text, '([[:alpha:]]{3})[[:alpha:]]+', '\1');
-- In a sales file, times up to 1900 are placeholders. A CASE would parse each time twice.
create macro modern(moment) as list_filter([moment], lambda t: t > timestamp '1900-01-01')[1];
create macro read_date(text, long_year, short_year) as modern(case
    when regexp_full_match(text, '\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?)?')
        then try_cast(text as timestamp)
    when regexp_matches(text, '^\d\d?[-/. ]+\d\d?[-/. ]+\d{4}') then parse_as(text, long_year)
    when regexp_matches(text, '^\d\d?[-/.]\d\d?[-/.]\d\d\b') then parse_as(text, short_year)
    when regexp_matches(text, '^\d{4}\D') then parse_as(text, '%Y %m %d')
    when regexp_matches(text, '^(19|20)\d{6}\b') then parse_as(text, '%Y%m%d')
    when regexp_matches(text, '^\d\d?\W[[:alpha:]]{3}\W\d\d\b') then parse_as(text, '%d %b %y')
    when regexp_matches(text, '^\d\d?\W+[[:alpha:]]{3}') then parse_as(short_month(text), '%d %b %Y')
    when regexp_matches(text, '^[[:alpha:]]{3}') then parse_as(short_month(text), '%b %d %Y')
    -- A spreadsheet's serial number, from 1982 to 2064.
    when regexp_full_match(text, '[345]\d{4}([.,]\d+)?')
        then timestamp '1899-12-30' + to_seconds(round(replace(text, ',', '.')::double * 86400))
end);
create macro read_dmy(text) as read_date(text, '%d %m %Y', '%d %m %y');
create macro read_mdy(text) as read_date(text, '%m %d %Y', '%m %d %y');
create macro read_ymd(text) as read_date(text, '%Y %m %d', '%y %m %d');

-- Spark's meaning, where sqlglot leaves DuckDB's: a cast cuts a fraction off, days and months
-- are named in three letters, and Monday is day 0.
create macro whole_part(value) as trunc(try_cast(value as decimal(38, 12)));
create macro dayname(moment) as strftime(moment::date, '%a');
create macro monthname(moment) as strftime(moment::date, '%b');
create macro weekday(moment) as isodow(moment::date) - 1;
create macro substring_index(text, mark, n) as
array_to_string(list_slice(split(text, mark), if(n < 0, n, 1), if(n < 0, -1, n)), mark);
create macro pmod(n, m) as if(n % m < 0, (n % m + m) % m, n % m);
create macro "isnull"(value) as value is null;
create macro btrim(text, marks := ' ') as trim(text, marks);
