"""Which columns are the reviews. The tables are model-written, with the headers of real exports."""

import csv

import pytest

from sentihop.formats.tables.text_columns import text_columns

LID, TEA = "The lid broke in a week.", "It makes lovely tea."
SORRY = "We are sorry to hear that."
TABLES = {  # the columns that hold reviews -> the table
    "verified_reviews": f"rating,variation,verified_reviews,feedback\n5,Red and white,{TEA},1",
    "pros,cons": "company,reviews,pros,cons\nAcme,5.2k,Kind colleagues,The pay is low",
    "Positive_Review,Negative_Review": (
        "Hotel_Address,Positive_Review,Negative_Review,Review_Total_Negative_Word_Counts,Tags\n"
        "1 Rue de la Paix,No Positive,The carpet was filthy,4,\"[' Leisure trip ']\""
    ),
    "Comments,Pros,Cons": f"Title,Comments,Pros,Cons\nNot for me,{LID},Boils fast,Too loud",
    "content": f"userName,content,replyContent\nAnn Lee,{LID},We are sorry to hear that.",
    "review_description": f"review_title,review_description,owner_answer\nNot good,{LID},{TEA}",
    "reviews.text": f"name,reviews.date,reviews.text\nA kettle for two,2025-01-02,{LID}",
    "comment": f"review,comment\npositive,{TEA}\nnegative,{LID}",
    "body": f"text,body\n,{TEA}\n,{LID}",
    "full_review": f"full_review,cleaned_review\n{LID},lid broke week",
    "cleaned_review": "stars,cleaned_review\n1,lid broke week",
    "Why?": (
        "What is your name?,How satisfied are you?,Why?\n"
        f"Ann de Wit,Very satisfied,{TEA}\nBo Li,Somewhat dissatisfied,{LID}"
    ),
    "Q2": "Q1,Q2\n" + "".join(f"Once a week;At the weekend,{LID} {n}\n" for n in range(9)),
    "reviews_en": f"feedback,reviews_en\nunknown,{LID}\n1,{TEA}\n0,{TEA}",
    "Anything else?": f"Anything else?\n{LID}\n{TEA}\nToo loud\n" + "No\n" * 30,
    "Q1,Q2": f"Q1,Q2\n{LID},{TEA}",
    "review_text": f"review_text,review_start\n{LID},The lid broke...",
    "内容": "编号,内容\n1,盖子一个星期就坏了",
    "Guest Review": f"Guest Review,Staff comments,Response Text\n{LID},{SORRY},A new lid is sent.",
    "Review": (
        "Review,Manager's comment,How did we respond?,Was this review helpful?\n"
        f"{LID},Checked with the shop,Sent a new lid,3 people found this helpful"
    ),
    "likedText,dislikedText": f"likedText,dislikedText\n{TEA},Parking\n{TEA},Noise",
    "Comment": f"Comment,Body\n{LID},{SORRY}",
    "Response Text": f"Question Text,Response Text\nHow is the kettle?,{LID}",
    "text": "text\nGood\nGood\nBad",
    "": f'name,description,reviews,feedback\nKettle,{TEA},"1,204 reviews",TRUE',
}


@pytest.mark.parametrize("expected", TABLES)
def test_the_columns_of_prose(expected):
    reader = csv.DictReader(TABLES[expected].splitlines())
    sample = list(reader)
    assert ",".join(text_columns(reader.fieldnames, sample)) == expected


def test_cells_of_a_data_frame_need_not_be_strings():
    sample = [{"review": 4, "text": float("nan"), "body": LID}, {"review": 5, "body": None}]
    assert text_columns(["review", "text", "body"], sample) == ["body"]
