"""Synthetic orders under the column names of shops' exports."""

import pytest

SHOPIFY = """\
Name,Email,Financial Status,Paid at,Subtotal,Total,Discount Code,Discount Amount,Created at,\
Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Billing Name,Notes,Payment Reference,\
Id,Tags,Lineitem discount,Receipt Number
#1,a@example.com,paid,2024-03-01 10:00:00 +0100,11,11,,0,2024-03-01 10:00:00 +0100,\
1,Kite,7.00,K,A B,"ring

twice",r1,5.1E+12,"new, vip",0,
#1,a@example.com,,,,,,,2024-03-01 10:00:00 +0100,2,Twine,2.00,T,,,,,,0,
#2,b@example.com,paid,2024-03-02 10:00:00 +0100,2,2,,0,2024-03-02 10:00:00 +0100,\
1,Twine,2.00,T,C D,,r2,5.1E+12,"vip, new",0,
"""
SQUARE = """\
Date,Time,Time Zone,Category,Item,Qty,Price Point Name,SKU,Modifiers Applied,Gross Sales,Discounts,\
Net Sales,Tax,Transaction ID,Payment ID,Device Name,Notes,Details,Event Type,Location,\
Dining Option,Customer ID,Customer Name,Customer Reference ID,Unit,Count,GTIN,Itemization Type
2024-03-01,10:00:00,London,Toys,Kite,1.0,Regular,,"Red, Big",$8.00,-$1.00,$7.00,$0,aX,p1,iPad,,,\
Payment,M,,,,,ea,1,,Physical Item
2024-03-01,10:00:00,London,Toys,Twine,2.0,Regular,T,"Big, Red",$4.00,$0,$4.00,$0,aX,p1,iPad,,,\
Payment,M,,,,,ea,2,,Physical Item
2024-03-02,10:00:00,London,Toys,Twine,1.0,Regular,T,,$2.00,$0,$2.00,$0,bY,p2,iPad,,,\
Payment,M,,C1,C D,,ea,1,,Physical Item
"""
AMAZON_ALL_ORDERS = """\
amazon-order-id,merchant-order-id,purchase-date,last-updated-date,product-name,sku,asin,quantity,\
item-price,item-tax,shipping-price,purchase-order-number
058-1-1,,2024-03-01T10:00:00+00:00,2024-03-03T10:00:00+00:00,Kite,K,B01,1,7.00,0,0,
058-1-1,,2024-03-01T10:00:00+00:00,2024-03-04T10:00:00+00:00,Twine,T,B02,2,4.00,0,0,
058-2-2,,2024-03-02T10:00:00+00:00,2024-03-04T10:00:00+00:00,Twine,T,B02,1,2.00,0,0,
""".replace(",", "\t")
AMAZON_ORDERS = """\
order-id,order-item-id,purchase-date,payments-date,buyer-email,sku,product-name,quantity-purchased,\
item-price
058-1-1,01,2024-03-01T10:00:00+00:00,2024-03-01T10:00:00+00:00,a@example.com,K,Kite,1,7.00
058-1-1,02,2024-03-01T10:00:00+00:00,2024-03-01T10:00:00+00:00,a@example.com,T,Twine,2,4.00
058-2-2,03,2024-03-02T10:00:00+00:00,2024-03-02T10:00:00+00:00,b@example.com,T,Twine,1,2.00
""".replace(",", "\t")
WOO_ROW_PER_ITEM = """\
order_id,order_number,date,status,order_total,customer_id,billing_address_1,billing_address_2,\
item_id,item_product_id,item_name,item_sku,item_price,item_quantity,item_subtotal,item_total,\
item_refunded_qty,shipping_items,fee_items
1,1,2024-03-01 10:00:00,completed,11,0,1 High St,,31,8,Kite,,8,1,8,7,0,id:5|method:Flat,
1,1,2024-03-01 10:00:00,completed,11,0,1 High St,,32,9,Twine,,2,2,4,4,0,id:5|method:Flat,
2,2,2024-03-02 10:00:00,completed,2,0,2 Low St,,33,9,Twine,,2,1,2,2,0,id:6|method:Flat,
"""
WOO_ADVANCED = """\
Order Number,Order Status,Order Date,Email (Billing),Order Total Amount,SKU,Item #,Item Name,\
Quantity (- Refund),Item Cost
1,Completed,2024-03-01 10:00,a@example.com,11,,1,Kite,1,7
1,Completed,2024-03-01 10:00,a@example.com,11,,2,Twine,2,2
2,Completed,2024-03-02 10:00,b@example.com,2,,1,Twine,1,2
"""
WOO_COLUMN_PER_LINE = """\
order_id,order_number,order_date,order_total,transaction_id,billing_address_1,billing_address_2,\
shipping_items,line_item_1,line_item_2,Product Item 1 Name,Product Item 1 id
1,1,2024-03-01 10:00:00,11,,1 High St,,items:Kite|method_id:flat,name:Kite|product_id:8|quantity:1,\
name:Twine|product_id:9|quantity:2,Kite,8
2,2,2024-03-02 10:00:00,2,,2 Low St,,,name:Twine|product_id:9|quantity:1,,Twine,9
"""
WOO_ROW_PER_ORDER = """\
order_id,order_number,date,order_total,line_items,shipping_items
1,1,2024-03-01 10:00:00,11,id:31|name:Kite|quantity:1;id:32|name:Twine|quantity:2,id:5|method:Flat
2,2,2024-03-02 10:00:00,2,id:33|name:Twine|quantity:1,id:6|method:Flat
"""
WOO_FOR_IMPORT = """\
id,order_number,created_at,total,customer_user,billing_email,line_items,shipping_lines
1,1,2024-03-01 10:00:00,11,4,a@example.com,"[{""id"":31,""name"":""Kite"",""sku"":""K""},\
{""id"":32,""name"":""Twine"",""sku"":""T""}]","[{""method_title"":""Flat""}]"
2,2,2024-03-02 10:00:00,2,5,b@example.com,"[{""id"":33,""name"":""Twine"",""sku"":""T""}]",[]
"""
WOO_ANALYTICS = """\
Date,Order #,N. Revenue (formatted),Status,Customer,Customer type,Product(s),Items sold,Coupon(s),\
Net Sales,Attribution
2024-03-01 10:00:00,1,$11.00,completed,A B,new,"1\u00d7 Kite, 2\u00d7 Twine",3,"a, b",11,Direct
2024-03-02 10:00:00,2,$2.00,completed,C D,new,1\u00d7 Twine,1,"b, a",2,Direct
"""


@pytest.mark.parametrize(
    "content", [SHOPIFY, SQUARE, AMAZON_ALL_ORDERS, AMAZON_ORDERS, WOO_ROW_PER_ITEM, WOO_ADVANCED]
)
def test_a_line_per_row(read, content):
    result = read(content)
    assert result.loaded.baskets == [["Kite", "Twine"], ["Twine"]]
    assert [len(basket) for basket in result.baskets()] == [2, 1]
    assert result.baskets()[0][1] == result.baskets()[1][0]
    assert (result.values("quantity"), result.values("amount")) == ([1, 2, 1], [7, 4, 2])
    assert [time[:10] for time in result.times()] == ["2024-03-01", "2024-03-01", "2024-03-02"]


@pytest.mark.parametrize(
    "content", [WOO_COLUMN_PER_LINE, WOO_ROW_PER_ORDER, WOO_FOR_IMPORT, WOO_ANALYTICS]
)
def test_an_order_per_row(read, content):
    result = read(content)
    assert result.baskets() == [["Kite", "Twine"], ["Twine"]]
    assert "amount" not in result.settings


def test_a_comma_in_a_name_among_counted_items(read):
    content = WOO_ANALYTICS.replace("Kite", "Kite - Red, Big")
    assert read(content).baskets() == [["Kite - Red, Big", "Twine"], ["Twine"]]


def test_the_account_goes_before_the_email(read):
    assert read(WOO_FOR_IMPORT).values("customer_id") == ["4", "4", "5"]


def test_guests_are_not_one_customer(read):
    assert read(WOO_ROW_PER_ITEM).values("customer_id") == [None] * 3


def test_an_orders_details_apply_to_all_its_lines(read):
    result = read(SHOPIFY, where="`Financial Status` = 'paid'", segment_by="Billing Name")
    assert result.values("segment_by") == ["A B", "A B", "C D"]
    assert read(SHOPIFY, amount="Total").values("amount") == [11, None, 2]
    assert read(SHOPIFY, where="Total > 5").baskets() == [["K", "T"]]


def test_shopify_fills_a_word_that_the_amount_uses(read):
    rows = "Name,Currency,Lineitem name,Lineitem price\n#1,EUR,Tea,1\n#1,,Jam,2\n#2,USD,Tea,3\n"
    amount = "`Lineitem price` * if(Currency = 'EUR', 2, 1)"
    result = read(rows, segment_by="Currency", amount=amount)
    assert result.values("segment_by") == ["EUR", "EUR", "USD"]
    assert result.values("amount") == [2, 4, 3]


def test_a_refund_in_woocommerce_analytics_is_no_purchase(read):
    rows = [f'{n},"1\u00d7 Tea, 2\u00d7 Cake {n % 2}"\n' for n in range(10, 20)]
    result = read("Order #,Product(s)\n" + "".join(rows) + '11,"-1\u00d7 Tea, -2\u00d7 Pie"\n')
    assert result.baskets() == [["Tea", "Cake 0"], ["Tea", "Cake 1"]] * 5


def test_a_refund_on_a_later_day_does_not_reuse_its_id(read):
    rows = "2024-01-01,A,Tea,1\n2024-01-01,A,Jam,1\n2024-01-02,B,Tea,1\n2024-01-09,A,Tea,-1\n"
    assert read("Date,Transaction ID,Item,Qty\n" + rows).values("quantity") == [1, 1, 1, -1]
