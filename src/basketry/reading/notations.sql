-- The ways in which numbers and dates are written, as DuckDB macros over text. Each gives null for
-- text that is not written its way, so which notations fit a whole column is a plain query.

create macro is_missing(text) as lower(trim(coalesce(text, ''))) in (
    '', '-', '?', 'na', 'n/a', 'nan', 'nat', 'null', 'none', '\n',
    '#n/a', '#value!', '#div/0!', '#ref!', '#name?', '#num!'
);
create macro is_code(text) as regexp_matches(text, '^\s*(0\d|\d{19})');

-- Ids. The range tests spare most values a slower function.
create macro cell(text) as case
    when text >= '!' and not suffix(text, ' ') then text
    else nullif(trim(text, e' \t\n'), '')
end;
create macro one_spelling(text) as nfc_normalize(replace(text, chr(160), ' '));
create macro real_id(text) as case
    when text between '0' and ':' then text
    when not is_missing(text) and lower(text) not in ('(null)', '<na>') then nfc_normalize(text)
end;
create macro is_rounded(text) as
case when contains(text, '+') then regexp_full_match(text, '\d([.,]\d{1,14})?[eE]\+(09|[1-9]\d)') end;
-- Beyond 2^53 a float has lost digits, and is written as a spreadsheet would, for is_rounded.
create macro float_text(value) as case
    when isnan(value) then null
    when abs(value) >= 2 ** 53 then printf('%.14e', value)
    when value = floor(value) then try_cast(value as bigint)::varchar
    else value::varchar
end;
-- Two times of one day do not differ.
create macro day_of(value) as regexp_replace(value::varchar, '[ T]\d+:\d\d.*', '');
create macro differ(low, high) as case when low < high then day_of(low) != day_of(high) end;

-- Numbers
create macro read_number(text) as
case when regexp_full_match(text, ' *-?\d+ *') then try_cast(text as bigint) end;
create macro bare_number(text) as trim(regexp_replace(
    regexp_replace(replace(text, '−', '-'), '[\x{a0}\x{202f}''’]', ' ', 'g'),
    '[$€£¥₩₹원円]|USD|EUR|GBP|CHF|KRW|kr|zł', '', 'g'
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
create macro read_comma(text) as case
    when regexp_full_match(text, '-?\d+(,\d+)?') then replace(text, ',', '.')::double
    else read_point(translate(text, ',.', '.,'))
end;

-- Dates. The time zone is dropped: a time is the one on the shop's clock.
create macro spaced(text) as trim(regexp_replace(
    regexp_replace(text, '(:\d\d)(?:([.,]\d{1,6})\d*)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)? *$', '\1\2'),
    '[-/., \x{a0}\x{202f}년월일年月日]+', ' ', 'g'
));
create macro parse_as(text, day) as try_strptime(spaced(text), [
    day || ' %H:%M:%S', day || ' %H:%M', day, day || 'T%H:%M:%S', day || 'T%H:%M',
    day || ' %H:%M:%S %f', day || 'T%H:%M:%S %f', day || ' %I:%M:%S %p', day || ' %I:%M %p'
]);
-- In a sales file, times up to 1900 are placeholders.
create macro modern(moment) as nullif(greatest(moment, timestamp '1900-01-01'), timestamp '1900-01-01');
create macro read_date(text) as modern(case
    when regexp_full_match(text, '\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?)?')
        then try_cast(text as timestamp)
    when regexp_matches(text, '^ *\d{4}\D') then parse_as(text, '%Y %m %d')
    when regexp_matches(text, '^ *(19|20)\d{6}\b') then parse_as(text, '%Y%m%d')
    when regexp_matches(text, '^ *\d\d?\W[[:alpha:]]{3}\W\d\d\b') then parse_as(text, '%d %b %y')
    when regexp_matches(text, '[[:alpha:]]{3}') then coalesce(
        parse_as(text, '%d %b %Y'), parse_as(text, '%b %d %Y'),
        parse_as(text, '%d %B %Y'), parse_as(text, '%B %d %Y')
    )
    -- A spreadsheet's serial number, from 1982 to 2064.
    when regexp_full_match(text, '[345]\d{4}([.,]\d+)?')
        then timestamp '1899-12-30' + to_seconds(round(replace(text, ',', '.')::double * 86400))
end);
create macro read_ordered(text, long_year, short_year) as case
    when regexp_matches(text, '^ *\d\d?[-/. ]+\d\d?[-/. ]+\d{4}') then modern(parse_as(text, long_year))
    when regexp_matches(text, '^ *\d\d?[-/.]\d\d?[-/.]\d\d\b') then parse_as(text, short_year)
    else read_date(text)
end;
create macro read_dmy(text) as read_ordered(text, '%d %m %Y', '%d %m %y');
create macro read_mdy(text) as read_ordered(text, '%m %d %Y', '%m %d %y');
create macro read_ymd(text) as read_ordered(text, '%Y %m %d', '%y %m %d');
